package dev.clide.preprocess;

import dev.clide.source.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Saves the work on a header that many kernels include. Its directives are obeyed at every reading, and the text between
 * them is taken from an earlier one wherever the names in it stand for the same macros. Thread-safe.
 */
final class Passages {
    private static final int MOST_VARIANTS = 4;

    private final Map<Integer, List<Passage>> byOffset = new ConcurrentHashMap<>();
    private volatile @Nullable SplicedText text;
    private volatile boolean wasRead;

    /** Returns null at a header's first reading, since most are read only once. */
    static @Nullable Passages of(SourceFile header) {
        Passages passages = header.derived(Passages.class, Passages::new);
        boolean again = passages.wasRead;
        passages.wasRead = true;
        return again ? passages : null;
    }

    SplicedText text(SourceFile header) {
        SplicedText known = text;
        if (known == null) {
            known = new SplicedText(header, 0, header.text().length());
            text = known;
        }
        return new SplicedText(known);
    }

    @Nullable
    Passage find(int offset, Translation unit) {
        for (Passage passage : byOffset.getOrDefault(offset, List.of())) {
            if (passage.fitsIn(unit) && passage.holdsUnder(unit.macros)) {
                return passage;
            }
        }
        return null;
    }

    void add(int offset, Passage passage) {
        List<Passage> variants = new ArrayList<>(byOffset.getOrDefault(offset, List.of()));
        variants.add(0, passage);
        byOffset.put(offset, List.copyOf(variants.subList(0, Math.min(variants.size(), MOST_VARIANTS))));
    }
}
