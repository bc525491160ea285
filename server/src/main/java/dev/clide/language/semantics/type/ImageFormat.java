package dev.clide.language.semantics.type;

import java.util.List;

/** An image's kind and pixels, with the numbers that OpenCL gives them. */
public record ImageFormat(Kind kind, Order order, Channel channel) {
    public enum Kind {
        IMAGE1D(0x10F4, "width"),
        IMAGE1D_BUFFER(0x10F6, "width"),
        IMAGE1D_ARRAY(0x10F5, "width", "count"),
        IMAGE2D(0x10F1, "width", "height"),
        IMAGE2D_ARRAY(0x10F3, "width", "height", "count"),
        IMAGE3D(0x10F2, "width", "height", "depth");

        public final int code;
        private final String axes;

        Kind(int code, String... axes) {
            this.code = code;
            this.axes = String.join(" ", axes);
        }

        public List<String> axes() {
            return List.of(axes.split(" "));
        }
    }

    public enum Order {
        R("R", 0x10B0, 1),
        A("A", 0x10B1, 1),
        RG("RG", 0x10B2, 2),
        RA("RA", 0x10B3, 2),
        RGB("RGB", 0x10B4, 3),
        RGBA("RGBA", 0x10B5, 4),
        BGRA("BGRA", 0x10B6, 4),
        ARGB("ARGB", 0x10B7, 4),
        INTENSITY("INTENSITY", 0x10B8, 1),
        LUMINANCE("LUMINANCE", 0x10B9, 1),
        DEPTH("DEPTH", 0x10BD, 1),
        SRGB("sRGB", 0x10BF, 3),
        SRGBA("sRGBA", 0x10C1, 4),
        SBGRA("sBGRA", 0x10C2, 4),
        ABGR("ABGR", 0x10C3, 4);

        public final int code;
        private final String spelling;
        private final int channels;

        Order(String spelling, int code, int channels) {
            this.spelling = spelling;
            this.code = code;
            this.channels = channels;
        }

        @Override
        public String toString() {
            return spelling;
        }
    }

    /** What the image functions make of a channel, with the end of their names. */
    public enum Sample {
        REAL("f"),
        SIGNED("i"),
        UNSIGNED("ui");

        public final String suffix;

        Sample(String suffix) {
            this.suffix = suffix;
        }
    }

    public enum Channel {
        SNORM_INT8(0x10D0, Scalar.CHAR),
        SNORM_INT16(0x10D1, Scalar.SHORT),
        UNORM_INT8(0x10D2, Scalar.UCHAR),
        UNORM_INT16(0x10D3, Scalar.USHORT),
        UNORM_SHORT_565(0x10D4, Scalar.USHORT),
        UNORM_SHORT_555(0x10D5, Scalar.USHORT),
        UNORM_INT_101010(0x10D6, Scalar.UINT),
        SIGNED_INT8(0x10D7, Scalar.CHAR),
        SIGNED_INT16(0x10D8, Scalar.SHORT),
        SIGNED_INT32(0x10D9, Scalar.INT),
        UNSIGNED_INT8(0x10DA, Scalar.UCHAR),
        UNSIGNED_INT16(0x10DB, Scalar.USHORT),
        UNSIGNED_INT32(0x10DC, Scalar.UINT),
        HALF_FLOAT(0x10DD, Scalar.HALF),
        FLOAT(0x10DE, Scalar.FLOAT);

        public final int code;
        public final Scalar lane;

        Channel(int code, Scalar lane) {
            this.code = code;
            this.lane = lane;
        }

        public Sample sample() {
            return name().startsWith("SIGNED")
                    ? Sample.SIGNED
                    : name().startsWith("UNSIGNED") ? Sample.UNSIGNED : Sample.REAL;
        }

        public boolean isNormalized() {
            return sample() == Sample.REAL && !lane.isFloating();
        }

        /** Whether one number holds all of a pixel's channels. */
        public boolean isPacked() {
            return this == UNORM_SHORT_565 || this == UNORM_SHORT_555 || this == UNORM_INT_101010;
        }
    }

    /** How many numbers of the channel's lane type a pixel is stored as. */
    public int lanes() {
        return channel.isPacked() ? 1 : order.channels;
    }

    @Override
    public String toString() {
        return order + " " + channel;
    }
}
