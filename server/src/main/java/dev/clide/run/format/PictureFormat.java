package dev.clide.run.format;

import dev.clide.language.semantics.type.FloatBits;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.run.data.BufferData;
import dev.clide.run.data.ElementLayout;
import dev.clide.run.data.LaneCodec;
import dev.clide.run.expr.BadValue;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Pictures. Samples are taken as stored, with no colour management: as they are for integer lanes, and unsigned ones
 * scaled to [0, 1] for floating lanes. An element is a pixel, and a pixel of one lane is grey.
 */
class PictureFormat implements DataFormat {
    static final long MAX_PIXELS = 1L << 28;

    PictureReader open(Path path) throws IOException {
        return PictureReader.of(path);
    }

    @Override
    public DataFile.Stored stored(Path path, ReadOptions options) throws IOException {
        try (PictureReader reader = open(path)) {
            return new DataFile.Stored(reader.header().sample(), List.of());
        }
    }

    @Override
    public List<Long> measure(Path path, Request request) throws IOException {
        PictureReader.Header header;
        try (PictureReader reader = open(path)) {
            header = reader.header();
        }
        ElementLayout element = request.element();
        checkPixel(element, request.order());
        if (!element.scalar().isFloating()
                && LaneCodec.maxValue(element.scalar()).toDouble() < header.white()) {
            throw new BadValue("has samples of " + (32 - Integer.numberOfLeadingZeros(header.white()))
                    + " bits, which do not fit in " + element.scalar().keyword());
        }
        if (header.white() == 0 && header.sample() != element.scalar()) {
            request.notes()
                    .accept("samples of " + NpyHeader.numpyName(header.sample()) + " were converted to "
                            + element.scalar().keyword());
        }
        if (header.white() > 0 && element.scalar().isFloating()) {
            request.notes().accept("samples of 0 to " + header.white() + " were scaled to [0, 1]");
        }
        List<Long> extents = List.of((long) element.count(), header.width(), header.height(), (long) header.pages());
        return extents.subList(0, header.pages() > 1 ? 4 : 3);
    }

    static void checkPixel(ElementLayout element, String order) {
        if (!element.isNumeric() || element.count() > 4) {
            throw new BadValue("has pixels of 1 to 4 numbers, which " + element.name() + " is not");
        }
        if (channels(element, order).length != element.count()) {
            throw new BadValue("has a number for each channel, and this image packs them into one " + element.name()
                    + "\nuse a .npy or a .bin file");
        }
    }

    /** For each lane of a pixel, its index in RGBA. */
    static int[] channels(ElementLayout element, String order) {
        String letters = order.replace("s", "").replace("x", "A");
        if (!letters.matches("[RGBA]+")) {
            letters = element.count() == 2 ? "RA" : "RGBA".substring(0, element.count());
        }
        return letters.chars().map("RGBA"::indexOf).toArray();
    }

    @Override
    public void read(Path path, Request request, BufferData data) throws IOException {
        Scalar type = data.element().scalar();
        try (PictureReader reader = open(path)) {
            // An image of alpha alone is saved as a grey picture.
            boolean greyIsAlpha = request.order().equals("A") && !reader.hasAlpha();
            int[] channels = channels(data.element(), greyIsAlpha ? "R" : request.order());
            boolean grey = channels[0] == 0 && (channels.length == 1 || channels[1] == 3);
            PictureReader.Header header = reader.header();
            if (header.width() * header.height() * header.pages() != data.length()) {
                throw new BadValue("changed while it was being read");
            }
            reader.forEachPixel(header, (index, rgba) -> {
                if (grey && (Double.compare(rgba[0], rgba[1]) != 0 || Double.compare(rgba[0], rgba[2]) != 0)) {
                    throw new BadValue("has colour at (" + index % header.width() + ", " + index / header.width()
                            + "), which a pixel of " + data.element().name()
                            + " would lose\nconvert it to grey, or use pixels of three or four lanes");
                }
                long lane = index * channels.length;
                for (int channel : channels) {
                    if (header.white() == 0) {
                        data.convert(lane++, Scalar.DOUBLE, Double.doubleToRawLongBits(rgba[channel]));
                    } else {
                        data.setBits(
                                lane++,
                                type.isFloating()
                                        ? FloatBits.bits(type, rgba[channel] / header.white())
                                        : (long) rgba[channel]);
                    }
                }
            });
        }
    }
}
