package dev.clide.simulator.builtin.image;

import dev.clide.language.semantics.type.FloatBits;
import dev.clide.language.semantics.type.ImageFormat;
import dev.clide.language.semantics.type.ImageFormat.Channel;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.simulator.machine.Allocation;
import dev.clide.simulator.operation.Components;

/**
 * Converts between a stored pixel and its red, green, blue and alpha, by the specification's conversion rules. A
 * {@code double} holds any channel exactly, integer or not.
 */
final class PixelFormat {
    static final int MOST_BYTES = 16;

    private static final int ALPHA = 3;

    final int order;
    final int channelType;
    final int bytes;

    /** For each stored channel, the component that is written to it. */
    final int[] written;

    /** For each component, the stored channel that it is read from, or -1. */
    private final int[] read = new int[4];

    private final Channel type;
    private final boolean isNormalized;
    private final boolean isSrgb;

    /** The bits of each channel, from the highest down, if one word holds them all. */
    private final int[] packing;

    PixelFormat(ImageFormat format) {
        type = format.channel();
        order = format.order().code;
        channelType = type.code;
        isNormalized = type.isNormalized();
        String layout = layout(format.order());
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
        bytes = type.lane.bytes() * format.lanes();
    }

    /** The channels as they are stored. I is intensity and L luminance; a depth is read and written as red. */
    private static String layout(ImageFormat.Order order) {
        return switch (order) {
            case DEPTH -> "R";
            case INTENSITY -> "I";
            case LUMINANCE -> "L";
            default -> order.toString();
        };
    }

    /** Whether the image functions with components of this type are defined for the format. */
    boolean suits(Scalar component) {
        return component.isFloating() ? isReal() : !isReal() && component.isUnsigned() == type.lane.isUnsigned();
    }

    private boolean isReal() {
        return isNormalized || type.lane.isFloating();
    }

    /** Ends a sentence about an image that is given to a function that does not suit it. */
    String mismatch(String verb) {

        return ", whose channels are " + type + "\nuse `" + verb + "_image" + type.sample().suffix
                + "`, or another format";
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
        if (type == Channel.FLOAT) {
            return Components.toFloat(pixels.get(position + 4L * channel, 4));
        }
        if (packing.length > 0) {
            long largest = (1L << packing[channel]) - 1;
            return (pixels.get(position, bytes) >> shift(channel) & largest) / (float) largest;
        }
        Scalar word = type.lane;
        long bits = Components.fromBytes(word, pixels.get(position + (long) word.bytes() * channel, word.bytes()));
        if (!isNormalized) {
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
            changed |= replace(pixels, position + (long) type.lane.bytes() * channel, bits);
        }
        return changed;
    }

    private long encode(double value) {
        if (type.lane.isFloating()) {
            return FloatBits.bits(type.lane, value);
        }
        long largest = largest();
        double scaled = isNormalized ? (float) value * (float) largest : value;
        return saturate(scaled, type.lane.isUnsigned() ? 0 : ~largest, largest);
    }

    private boolean replace(Allocation pixels, long position, long bits) {
        long before = pixels.get(position, type.lane.bytes());
        pixels.put(position, type.lane.bytes(), bits);
        return ((before ^ bits) & Components.allBits(type.lane)) != 0;
    }

    private long largest() {
        return Components.allBits(type.lane) >>> (type.lane.isUnsigned() ? 0 : 1);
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
