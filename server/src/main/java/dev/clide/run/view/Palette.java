package dev.clide.run.view;

import dev.clide.status.Failure;
import java.util.Arrays;
import java.util.List;

/** How numbers become colours. */
enum Palette {
    /** Grows steadily lighter, so it also reads without colour vision. */
    HEAT(0x141034, 0x4b2482, 0x9c2f7f, 0xe05554, 0xfa9e3b, 0xfcf3b0),
    GRAY(0x000000, 0xffffff),
    /** The first three lanes are red, green and blue. */
    COLOR(0x000000, 0xffffff);

    @SuppressWarnings("ImmutableEnumChecker") // Never written.
    private final int[] stops;

    Palette(int... stops) {
        this.stops = stops;
    }

    static Palette named(String name) throws Failure {
        for (Palette palette : values()) {
            if (palette.name().equalsIgnoreCase(name)) {
                return palette;
            }
        }
        throw Failure.request("there is no palette `" + name + "`\nuse heat, gray or color");
    }

    /** The colour of a share from 0 to 1. */
    int rgb(double share) {
        double place = share * (stops.length - 1);
        int below = Math.min((int) place, stops.length - 2);
        int rgb = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            int from = stops[below] >> shift & 0xFF;
            int to = stops[below + 1] >> shift & 0xFF;
            rgb |= (int) Math.round(from + (to - from) * (place - below)) << shift;
        }
        return rgb;
    }

    List<String> ramp() {
        return Arrays.stream(stops).mapToObj(Palette::css).toList();
    }

    static String css(int rgb) {
        return String.format("#%06x", rgb);
    }
}
