package dev.clide.run.infer;

import dev.clide.project.BuildSettings;
import dev.clide.run.RunSelection;
import dev.clide.run.planning.KernelSignature;
import dev.clide.run.prepare.RunSources;
import dev.clide.run.spec.RunOverrides;
import dev.clide.run.spec.RunSpec;
import dev.clide.source.FileView;
import dev.clide.testing.Corpus;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A kernel of darktable or silx, to be run with what inference supplies. */
public record CorpusKernel(Corpus.Entry file, RunSources sources, String name) {
    /** Those with these names, or all. */
    public static List<Corpus.Entry> files(boolean all, List<String> names) {
        return Stream.of("darktable", "python3-silx")
                .flatMap(debianPackage -> Corpus.of(debianPackage).stream())
                .filter(file -> all || names.stream().anyMatch(file.path()::endsWith))
                .toList();
    }

    /** A kernel of a prelude counts with its own file. */
    public static List<CorpusKernel> in(Corpus.Entry file) throws Exception {
        RunSources sources = new RunSources(new FileView(), file.settings(), null);
        List<CorpusKernel> own = new ArrayList<>();
        for (KernelSignature kernel : sources.kernels(file.path(), BuildSettings.NONE)) {
            if (kernel.span().file().path().equals(file.path())) {
                own.add(new CorpusKernel(file, sources, kernel.name()));
            }
        }
        return own;
    }

    /** Its run with only these arguments, which are TOML. */
    public RunSpec run(Map<String, String> arguments) {
        RunOverrides named = new RunOverrides(null, name, Map.of(), arguments, RunOverrides.REQUEST);
        return RunSelection.of(file.path(), named, sources.files()).runs().get(0);
    }
}
