package dev.clide.run.planning;

import dev.clide.language.semantics.type.ImageFormat;
import dev.clide.language.semantics.type.ImageFormat.Channel;
import dev.clide.language.semantics.type.ImageFormat.Kind;
import dev.clide.language.semantics.type.ImageFormat.Order;
import dev.clide.language.semantics.type.ImageFormat.Sample;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.run.format.DataFile;
import dev.clide.run.planning.KernelSignature.Parameter;
import dev.clide.run.spec.ArgumentSpec;
import dev.clide.run.spec.ContentsSpec;
import dev.clide.toml.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides an image's format. What its table leaves out follows from its files and from how kernels use it. */
final class ImageFormatResolver {
    private ImageFormatResolver() {}

    /** {@code size} is empty if the table gives none. */
    static ImageFormat of(
            String name, ArgumentSpec.Image spec, List<Parameter> users, List<Long> size, ExpressionScope scope) {
        Kind kind = size.size() == 1 ? Kind.IMAGE1D : size.size() == 3 ? Kind.IMAGE3D : Kind.IMAGE2D;
        Order order = Order.RGBA;
        if (!users.isEmpty() && users.get(0).type().canonical() instanceof Type.Image image) {
            kind = kindOf(image, spec.place());
            order = image.name().contains("depth") ? Order.DEPTH : order;
        }
        Value save = spec.output().save();
        Scalar lane = save != null && new DataFile(save.asPath()).isPicture() ? Scalar.UCHAR : null;
        for (Object given : Arrays.asList(spec.output().expect(), spec.contents())) {
            if (given instanceof ContentsSpec.File named) {
                DataFile file = InputFile.of(named, name, scope).file();
                DataFile.Stored stored = file.stored();
                if (file.isPicture() && (named.equals(spec.contents()) || named.place() instanceof Value.Text)) {
                    lane = stored == null ? Scalar.UCHAR : stored.lane();
                } else if (stored != null && !file.isPicture()) {
                    lane = stored.lane();
                    order = order == Order.DEPTH ? order : orderOf(stored.extents(), kind, size);
                }
            }
        }
        Set<Sample> used = users.stream()
                .map(Parameter::samples)
                .filter(each -> !each.isEmpty())
                .findFirst()
                .orElse(Set.of());
        return new ImageFormat(
                kind,
                pick(spec.order(), order, "a channel order"),
                pick(spec.type(), channel(lane, used), "a channel type"));
    }

    /** An array's last axis is the channels, unless it has no axis to spare. */
    private static Order orderOf(List<Long> extents, Kind kind, List<Long> size) {
        long channels = extents.size() == kind.axes().size() + 1 ? extents.get(extents.size() - 1) : 1;
        if (!size.isEmpty()) {
            channels = product(extents) / product(size);
        }
        return channels == 1 ? Order.R : channels == 2 ? Order.RG : channels == 3 ? Order.RGB : Order.RGBA;
    }

    private static long product(List<Long> extents) {
        return extents.stream().reduce(1L, (a, b) -> a * b);
    }

    private static Channel channel(@Nullable Scalar lane, Set<Sample> used) {
        Channel widest = used.isEmpty() || used.contains(Sample.REAL)
                ? Channel.FLOAT
                : used.contains(Sample.UNSIGNED) ? Channel.UNSIGNED_INT32 : Channel.SIGNED_INT32;
        return Arrays.stream(Channel.values())
                .filter(channel -> channel.lane == lane && !channel.isPacked())
                .filter(channel -> used.isEmpty() || used.contains(channel.sample()))
                .findFirst()
                .orElse(widest);
    }

    private static <E extends Enum<E>> E pick(@Nullable Value given, E otherwise, String what) {
        List<E> all = List.of(otherwise.getDeclaringClass().getEnumConstants());
        return given != null ? all.get(ExpressionScope.choice(given, all, what)) : otherwise;
    }

    static Kind kindOf(Type.Image image, Value place) {
        if (image.name().contains("msaa")) {
            throw place.invalid(image.name() + " can only come from OpenGL, and a run has no GL context");
        }
        return Kind.valueOf(
                image.name().replace("_depth", "").replaceFirst("_t$", "").toUpperCase(Locale.ROOT));
    }

    /** Drivers give no error for an image function of the wrong kind, only wrong numbers. */
    static void checkUse(String name, Channel channel, Parameter parameter, Value place) {
        Set<Sample> used = parameter.samples();
        if (!used.isEmpty() && !used.contains(channel.sample())) {
            throw place.invalid("`" + name + "` is an image of " + channel + ", but the kernel uses `"
                    + parameter.name()
                    + "` with " + (parameter.mayBeWritten() ? "write" : "read") + "_image"
                    + used.iterator().next().suffix
                    + ", whose result on that type is undefined\nuse `type = \"" + channel(channel.lane, used) + "\"`");
        }
    }
}
