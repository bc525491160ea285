package dev.clide.run.view;

import java.util.List;

/**
 * Part of an output, drawn as a picture.
 *
 * @param png in Base64
 * @param min like {@code max}, the value at an end of the ramp. They are the whole output's, so tiles fit together
 * @param ramp the colours from {@code min} to {@code max}, evenly spaced
 * @param marks the colours in this tile that stand for no value
 */
record Tile(String png, double min, double max, List<String> ramp, List<Mark> marks) {
    record Mark(String meaning, String color) {}

    /**
     * Which elements to draw, with the output laid out in rows.
     *
     * @param width the elements in a row
     * @param step the distance between the elements drawn, across and down
     */
    record Area(long width, long x, long y, int columns, int rows, long step) {}
}
