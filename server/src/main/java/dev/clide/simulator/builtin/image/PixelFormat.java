package dev.clide.simulator.builtin.image;

import dev.clide.language.semantics.type.FloatBits;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.simulator.machine.Allocation;
import dev.clide.simulator.machine.NotSimulated;
import dev.clide.simulator.operation.Components;

/**
 * Converts between a stored pixel and its red, green, blue and alpha, by the specification's conversion rules. A
 * {@code double} holds any channel exactly, integer or not.
 */
final class PixelFormat {
    static final int MOST_BYTES = 16;

    private static final int ALPHA = 3;
    private static final int FIRST_CHANNEL_TYPE = 0x10D0;

    /** In the order of OpenCL's numbers. */
    private enum ChannelType {
        SNORM_INT8(Scalar.CHAR, true),
        SNORM_INT16(Scalar.SHORT, true),
        UNORM_INT8(Scalar.UCHAR, true),
        UNORM_INT16(Scalar.USHORT, true),
        UNORM_SHORT_565(Scalar.USHORT, true),
        UNORM_SHORT_555(Scalar.USHORT, true),
        UNORM_INT_101010(Scalar.UINT, true),
        SIGNED_INT8(Scalar.CHAR, false),
        SIGNED_INT16(Scalar.SHORT, false),
        SIGNED_INT32(Scalar.INT, false),
        UNSIGNED_INT8(Scalar.UCHAR, false),
        UNSIGNED_INT16(Scalar.USHORT, false),
        UNSIGNED_INT32(Scalar.UINT, false),
        HALF_FLOAT(Scalar.HALF, false),
        FLOAT(Scalar.FLOAT, false);

        final Scalar word;
        final boolean isNormalized;

        ChannelType(Scalar word, boolean isNormalized) {
            this.word = word;
            this.isNormalized = isNormalized;
        }
    }

    final int order;
    final int channelType;
    final int bytes;

    /** For each stored channel, the component that is written to it. */
    final int[] written;

    /** For each component, the stored channel that it is read from, or -1. */
    private final int[] read = new int[4];

    private final ChannelType type;
    private final boolean isSrgb;

    /** The bits of each channel, from the highest down, if one word holds them all. */
    private final int[] packing;

    PixelFormat(int order, int channelType) {
        this.order = order;
        this.channelType = channelType;
        String layout = layout(order);
        int index = channelType - FIRST_CHANNEL_TYPE;
        if (layout.isEmpty() || index < 0 || index >= ChannelType.values().length) {
            throw new NotSimulated(
                    null, "it has an image of channel order 0x%X and type 0x%X".formatted(order, channelType));
        }
        type = ChannelType.values()[index];
        isSrgb = layout.startsWith("s");
        String channels = isSrgb ? layout.substring(1) : layout;
        written = new int[channels.length()];
        for (int channel = 0; channel < written.length; channel++) {
            written[channel] = Math.max(0, "RGBA".indexOf(channels.charAt(channel)));
        }
        for (int component = 0; component < 4; component++) {
            boolean isSpread = channels.equals("I") || (channels.equals("L") && component != ALPHA);
            read[component] = isSpread ? 0 : channels.indexOf("RGBA".charAt(component));
        }
        packing = switch (type) {
            case UNORM_SHORT_565 -> new int[] {5, 6, 5};
            case UNORM_SHORT_555 -> new int[] {5, 5, 5};
            case UNORM_INT_101010 -> new int[] {10, 10, 10};
            default -> new int[0];
        };
        bytes = type.word.bytes() * (packing.length > 0 ? 1 : written.length);
    }

    /** The channels as they are stored. I is intensity and L luminance; a depth is read and written as red. */
    private static String layout(int order) {
        return switch (order) {
            case 0x10B0, 0x10BD -> "R";
            case 0x10B1 -> "A";
            case 0x10B2 -> "RG";
            case 0x10B3 -> "RA";
            case 0x10B4 -> "RGB";
            case 0x10B5 -> "RGBA";
            case 0x10B6 -> "BGRA";
            case 0x10B7 -> "ARGB";
            case 0x10B8 -> "I";
            case 0x10B9 -> "L";
            case 0x10BF -> "sRGB";
            case 0x10C1 -> "sRGBA";
            case 0x10C2 -> "sBGRA";
            case 0x10C3 -> "ABGR";
            default -> "";
        };
    }

    /** Whether the image functions with components of this type are defined for the format. */
    boolean suits(Scalar component) {
        return component.isFloating() ? isReal() : !isReal() && component.isUnsigned() == type.word.isUnsigned();
    }

    private boolean isReal() {
        return type.isNormalized || type.word.isFloating();
    }

    /** Ends a sentence about an image that is given to a function that does not suit it. */
    String mismatch(String verb) {
        String suffix = isReal() ? "f" : type.word.isUnsigned() ? "ui" : "i";
        return ", whose channels are " + type + "\nuse `" + verb + "_image" + suffix + "`, or another format";
    }

    /** A component of the border colour, which is also what a pixel has for a channel that it lacks. */
    double border(int component) {
        return component == ALPHA && read[ALPHA] < 0 ? 1 : 0;
    }

    double get(Allocation pixels, long position, int component) {
        int channel = read[component];
        if (channel < 0) {
            return border(component);
        }
        if (type == ChannelType.FLOAT) {
            return Components.toFloat(pixels.get(position + 4L * channel, 4));
        }
        if (packing.length > 0) {
            long largest = (1L << packing[channel]) - 1;
            return (pixels.get(position, bytes) >> shift(channel) & largest) / (float) largest;
        }
        Scalar word = type.word;
        long bits = Components.fromBytes(word, pixels.get(position + (long) word.bytes() * channel, word.bytes()));
        if (!type.isNormalized) {
            return word.isFloating() ? FloatBits.value(word, bits) : (double) bits;
        }
        double value = Math.max(-1, bits / (float) largest());
        return isSrgb && component != ALPHA ? fromSrgb(value) : value;
    }

    /** Returns whether the pixel changed. */
    boolean put(Allocation pixels, long position, double[] color) {
        if (packing.length > 0) {
            long word = 0;
            for (int channel = 0; channel < packing.length; channel++) {
                long largest = (1L << packing[channel]) - 1;
                word |= saturate((float) color[channel] * (float) largest, 0, largest) << shift(channel);
            }
            return replace(pixels, position, word);
        }
        boolean changed = false;
        for (int channel = 0; channel < written.length; channel++) {
            double value = color[written[channel]];
            long bits = encode(isSrgb && written[channel] != ALPHA ? toSrgb(value) : value);
            changed |= replace(pixels, position + (long) type.word.bytes() * channel, bits);
        }
        return changed;
    }

    private long encode(double value) {
        if (type.word.isFloating()) {
            return FloatBits.bits(type.word, value);
        }
        long largest = largest();
        double scaled = type.isNormalized ? (float) value * (float) largest : value;
        return saturate(scaled, type.word.isUnsigned() ? 0 : ~largest, largest);
    }

    private boolean replace(Allocation pixels, long position, long bits) {
        long before = pixels.get(position, type.word.bytes());
        pixels.put(position, type.word.bytes(), bits);
        return ((before ^ bits) & Components.allBits(type.word)) != 0;
    }

    private long largest() {
        return Components.allBits(type.word) >>> (type.word.isUnsigned() ? 0 : 1);
    }

    private int shift(int channel) {
        return channel == 2 ? 0 : packing[2] + (channel == 0 ? packing[1] : 0);
    }

    /** Rounds to even. NaN gives 0. */
    private static long saturate(double value, long least, long greatest) {
        return Math.max(least, Math.min(greatest, (long) Math.rint(value)));
    }

    private static double fromSrgb(double value) {
        return value <= 0.04045 ? value / 12.92 : StrictMath.pow((value + 0.055) / 1.055, 2.4);
    }

    private static double toSrgb(double value) {
        return value < 0.0031308 ? value * 12.92 : 1.055 * StrictMath.pow(value, 1 / 2.4) - 0.055;
    }
}
