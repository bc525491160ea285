package dev.clide.language.semantics.builtin;

import dev.clide.language.semantics.type.AccessQualifier;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.Qualifiers;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The type of one parameter or result in a {@link SignaturePattern}, such as {@code global|local const gentype *}. It keeps
 * only the alternatives that the target has.
 */
final class TypePattern {
    private static final String GENTYPE = "gentype";
    private static final int IMAGES_SHOWN = 2;

    private final Target target;
    private final BuiltinTypes types;
    private final boolean pointer;
    private final boolean isConst;
    private final boolean isVolatile;
    private final List<String> written;
    private final List<String> bases = new ArrayList<>();
    private final List<AddressSpace> spaces = new ArrayList<>();
    private final List<AccessQualifier> accesses = new ArrayList<>();
    private @Nullable String missingRequirement;

    TypePattern(String text, Target target, BuiltinTypes types) {
        this.target = target;
        this.types = types;
        pointer = text.endsWith("*");
        List<String> words = BuiltinTable.split(
                pointer ? text.substring(0, text.length() - 1).trim() : text, ' ');
        isConst = words.remove("const");
        isVolatile = words.remove("volatile");
        for (String base : BuiltinTable.split(words.remove(words.size() - 1), '|')) {
            BuiltinType type = types.type(base);
            addIfAvailable(bases, base, type == null ? null : type.missingRequirement());
        }
        written = words.isEmpty() ? List.of() : BuiltinTable.split(words.get(0), '|');
        if (pointer) {
            addSpaces();
        } else {
            for (String word : written) {
                AccessQualifier access = AccessQualifier.valueOf(word.toUpperCase(Locale.ROOT));
                addIfAvailable(
                        accesses,
                        access,
                        access == AccessQualifier.READ_WRITE ? unmetRequirement("__opencl_c_read_write_images") : null);
            }
        }
        if (!bases.isEmpty() && (written.isEmpty() || !spaces.isEmpty() || !accesses.isEmpty())) {
            missingRequirement = null;
        }
    }

    /** A pointer with no address space takes any that can be written: the generic one, or else each of the three. */
    private void addSpaces() {
        if (written.isEmpty()) {
            spaces.addAll(
                    unmetRequirement(Availability.GENERIC_SPACE) == null
                            ? List.of(AddressSpace.GENERIC)
                            : List.of(AddressSpace.GLOBAL, AddressSpace.LOCAL, AddressSpace.PRIVATE));
        }
        // Before 3.0 the functions on atomic types take generic pointers alone.
        boolean atomic = !bases.isEmpty() && bases.get(0).startsWith("atomic_");
        for (String word : written) {
            AddressSpace space = AddressSpace.valueOf(word.toUpperCase(Locale.ROOT));
            addIfAvailable(
                    spaces,
                    space,
                    unmetRequirement(space == AddressSpace.GENERIC ? Availability.GENERIC_SPACE : atomic ? "3.0" : ""));
        }
    }

    private @Nullable String unmetRequirement(String condition) {
        return Availability.missingRequirement(condition, target);
    }

    private <T> void addIfAvailable(List<T> kept, T alternative, @Nullable String lack) {
        if (lack == null) {
            kept.add(alternative);
        } else if (missingRequirement == null) {
            missingRequirement = lack;
        }
    }

    @Nullable
    String missingRequirement() {
        return missingRequirement;
    }

    /** Whether it changes with the width {@code n}. */
    boolean usesWidth() {
        for (String base : bases) {
            if (widthSuffix(base) == 'n') {
                return true;
            }
        }
        return false;
    }

    boolean isAtomic() {
        return bases.contains("atomic_gentype");
    }

    /** Every type that it stands for, given what the placeholders are. */
    List<Type> instances(Scalar lane, int n, int m) {
        List<Type> instances = new ArrayList<>(1);
        for (String base : bases) {
            Type type = instance(base, lane, n, m);
            for (AccessQualifier access : accesses) {
                instances.add(new Type.Image(base, access));
            }
            for (AddressSpace space : spaces) {
                Type pointee = type.with(new Qualifiers(isConst, isVolatile, false, space));
                instances.add(new Type.Pointer(pointee, target.addressBits() / 8));
            }
            if (accesses.isEmpty() && spaces.isEmpty()) {
                instances.add(type);
            }
        }
        return instances;
    }

    private Type instance(String base, Scalar lane, int n, int m) {
        char mark = widthSuffix(base);
        if (!base.contains(GENTYPE)) {
            return mark == 'n' ? ((Scalar) types.named(withoutWidth(base))).withWidth(n) : types.named(base);
        }
        int width = mark == 'n' ? n : mark == 'm' ? m : mark - '0';
        return switch (base.charAt(0)) {
            case 'a' -> new Type.Atomic(lane);
            case 'i' -> Scalar.integer(lane.bytes(), true).withWidth(width);
            case 'u' -> Scalar.integer(lane.bytes(), false).withWidth(width);
            default -> lane.withWidth(width);
        };
    }

    /** {@code n}, {@code m}, or the digit of a width that no placeholder sets. */
    private static char widthSuffix(String base) {
        char last = base.charAt(base.length() - 1);
        if (!base.contains(GENTYPE)) {
            return last == 'n' ? 'n' : '1';
        }
        return base.equals("sgentype") || base.startsWith("atomic_") ? '1' : last == 'e' ? 'n' : last;
    }

    private static String withoutWidth(String base) {
        return base.substring(0, base.length() - 1);
    }

    /**
     * For people. A placeholder with one meaning gives way to it.
     *
     * @param lane what {@code gentype} is, if it is one type
     * @param n the width, or 0 if there are several
     */
    String display(@Nullable Scalar lane, int n) {
        List<String> names = new ArrayList<>();
        for (String base : bases) {
            names.add(display(base, lane, n));
        }
        String type = names.size() > IMAGES_SHOWN ? "image_t" : String.join("|", names);
        // What takes every access, or every address space, is shown with none.
        boolean unrestricted = written.size() == 3 || written.contains("generic");
        String first = written.isEmpty() || unrestricted ? "" : pointer ? String.join("|", written) : written.get(0);
        return (first.isEmpty() ? "" : first + " ")
                + (isConst ? "const " : "")
                + (isVolatile ? "volatile " : "")
                + type
                + (pointer ? " *" : "");
    }

    private static String display(String base, @Nullable Scalar lane, int n) {
        String width = n == 0 ? "n" : n == 1 ? "" : Integer.toString(n);
        if (!base.contains(GENTYPE)) {
            return widthSuffix(base) == 'n' ? withoutWidth(base) + width : base;
        }
        String element = lane == null ? GENTYPE : lane.keyword();
        if (base.equals(GENTYPE)) {
            return n == 0 && lane == null ? base : element + width;
        }
        if (base.equals("sgentype")) {
            return n == 0 && lane == null ? base : element;
        }
        return base.replace(GENTYPE, element);
    }

    /** The image types that {@code image_t} stands for in {@link #display}, if it appears there. */
    List<String> abridgedImages() {
        return bases.size() > IMAGES_SHOWN ? bases : List.of();
    }
}
