package dev.clide.run.planning;

import dev.clide.language.semantics.type.AccessQualifier;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.ImageFormat;
import dev.clide.language.semantics.type.Type;
import dev.clide.source.Span;
import java.util.List;
import java.util.Set;

/**
 * What a run needs to know of a kernel.
 *
 * @param requiredSize the three numbers of {@code reqd_work_group_size}, or none
 */
public record KernelSignature(String name, Span span, List<Parameter> parameters, List<Long> requiredSize) {
    public enum Kind {
        VALUE,
        BUFFER,
        LOCAL,
        IMAGE,
        SAMPLER,
        /** A pipe or a queue. */
        UNSUPPORTED
    }

    /** {@code samples} are the kinds of image function that it is seen to reach. */
    public record Parameter(String name, Type type, Span span, Set<ImageFormat.Sample> samples) {

        public Kind kind() {
            Type plain = type.canonical();
            if (plain instanceof Type.Pointer pointer) {
                return pointer.space() == AddressSpace.LOCAL ? Kind.LOCAL : Kind.BUFFER;
            }
            if (plain instanceof Type.Opaque opaque) {
                return opaque.name().equals("sampler_t") ? Kind.SAMPLER : Kind.UNSUPPORTED;
            }
            return plain instanceof Type.Image
                    ? Kind.IMAGE
                    : plain instanceof Type.Pipe ? Kind.UNSUPPORTED : Kind.VALUE;
        }

        /** What a pointer points to, or else the type itself. */
        public Type target() {
            return type.canonical() instanceof Type.Pointer pointer ? pointer.pointee() : type;
        }

        /** Whether it takes a buffer or an image. */
        public boolean takesMemory() {
            return kind() == Kind.BUFFER || kind() == Kind.IMAGE;
        }

        public boolean mayBeWritten() {
            if (type.canonical() instanceof Type.Image image) {
                return image.access() != AccessQualifier.READ_ONLY;
            }
            return kind() == Kind.BUFFER
                    && !isConstant()
                    && !target().qualifiers().isConst();
        }

        boolean isConstant() {
            return kind() == Kind.BUFFER && target().qualifiers().space() == AddressSpace.CONSTANT;
        }

        /** A value for it, as a run file would spell one. */
        public String example() {
            return switch (kind()) {
                case BUFFER -> "{ length = 1024" + (mayBeWritten() ? " }" : ", fill = \"random\" }");
                case LOCAL -> "{ length = 64 }";
                case IMAGE -> "{ size = [64, 64] }";
                case SAMPLER -> "{ filter = \"nearest\" }";
                default -> type.lane() == null ? "{ ... }" : "1";
            };
        }

        @Override
        public String toString() {
            return type.display(name);
        }
    }
}
