package dev.clide.run.data;

import dev.clide.run.expr.BadValue;
import dev.clide.run.expr.Reals;
import dev.clide.semantics.type.Scalar;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.awt.image.WritableRaster;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;

/**
 * Pictures. Samples are taken as stored, with no colour management: as they are for integer lanes, and scaled to
 * [0, 1] for floating ones. An element is a pixel, and a pixel of one lane is grey.
 */
public final class Png implements DataFile.Format {
    private static final long SIGNATURE = 0x89504E470D0A1A0AL;
    private static final long MAX_PIXELS = 1L << 28;

    /** {@code depth} is the bits of a sample once it is read: 8 or 16. */
    public record Header(long width, long height, int depth) {}

    Png() {}

    static Header header(Path path) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            ByteBuffer start = ByteBuffer.wrap(in.readNBytes(26));
            if (start.limit() < 26 || start.getLong(0) != SIGNATURE) {
                throw new BadValue("is not a PNG file");
            }
            Header header = new Header(start.getInt(16), start.getInt(20), Math.max(8, start.get(24)));
            if (header.width() <= 0 || header.height() <= 0 || header.width() * header.height() > MAX_PIXELS) {
                throw new BadValue(
                        "is " + header.width() + " x " + header.height() + " pixels; the limit is " + MAX_PIXELS);
            }
            return header;
        }
    }

    @Override
    public List<Long> measure(Path path, Element element, String order) throws IOException {
        Header header = header(path);
        checkPixel(element);
        if (!element.scalar().isFloating() && Lanes.greatest(element.scalar()).toDouble() < (1 << header.depth()) - 1) {
            throw new BadValue("has samples of " + header.depth() + " bits, which do not fit in "
                    + element.scalar().keyword());
        }
        return List.of((long) element.count(), header.width(), header.height());
    }

    private static void checkPixel(Element element) {
        if (!element.isNumeric() || element.count() > 4) {
            throw new BadValue("has pixels of 1 to 4 numbers, which " + element.name() + " is not");
        }
    }

    /** For each lane of a pixel, its index in RGBA. */
    private static int[] channels(Element element, String order) {
        String letters = order.replace("s", "").replace("x", "A");
        if (!letters.matches("[RGBA]+")) {
            letters = element.count() == 2 ? "RA" : "RGBA".substring(0, element.count());
        }
        return letters.chars().map("RGBA"::indexOf).toArray();
    }

    @Override
    public void read(Path path, Data data, Shape shape) throws IOException {
        BufferedImage image = ImageIO.read(path.toFile());
        if (image == null || (long) image.getWidth() * image.getHeight() != data.length()) {
            throw new BadValue("is damaged");
        }
        int full = (1 << header(path).depth()) - 1;
        Scalar type = data.element().scalar();
        int[] channels = channels(data.element(), shape.order());
        boolean grey = channels[0] == 0 && (channels.length == 1 || channels[1] == 3);
        int[] rgba = new int[4];
        long lane = 0;
        for (int y = 0; y < image.getHeight(); y++) {
            for (int x = 0; x < image.getWidth(); x++) {
                readPixel(image, x, y, full, rgba);
                if (grey && (rgba[0] != rgba[1] || rgba[0] != rgba[2])) {
                    throw new BadValue("has colour at (" + x + ", " + y + "), which a pixel of "
                            + data.element().name()
                            + " would lose\nconvert it to grey, or use pixels of three or four lanes");
                }
                for (int channel : channels) {
                    data.setBits(
                            lane++,
                            type.isFloating() ? Reals.bits(type, (double) rgba[channel] / full) : rgba[channel]);
                }
            }
        }
    }

    /** {@code getRGB} would pass grey and 16-bit samples through a colour space. */
    private static void readPixel(BufferedImage image, int x, int y, int full, int[] rgba) {
        image.getRaster().getPixel(x, y, rgba);
        int bands = image.getRaster().getNumBands();
        if (image.getColorModel() instanceof IndexColorModel palette) {
            int index = rgba[0];
            rgba[0] = palette.getRed(index);
            rgba[1] = palette.getGreen(index);
            rgba[2] = palette.getBlue(index);
            rgba[3] = palette.getAlpha(index);
            return;
        }
        rgba[3] = bands % 2 == 0 ? rgba[bands - 1] : full;
        if (bands < 3) {
            rgba[1] = rgba[0];
            rgba[2] = rgba[0];
        }
    }

    @Override
    public void checkWritable(Element element, Shape shape) {
        checkPixel(element);
        if (shape.size().size() < 2 && shape.order().isEmpty()) {
            throw new BadValue(
                    "needs a width and a height\ngive the buffer `size = [width, height]` in place of `length`");
        }
        if (!element.scalar().isFloating() && element.scalar() != Scalar.UCHAR && element.scalar() != Scalar.USHORT) {
            throw new BadValue("can hold uchar, ushort, or floating values in [0, 1], but not "
                    + element.scalar().keyword() + "\nsave it as .npy");
        }
        if (shape.length() > MAX_PIXELS) {
            throw new BadValue("would have " + shape.length() + " pixels; the limit is " + MAX_PIXELS);
        }
    }

    /** The slices of a volume or an array lie one below the other. */
    @Override
    public void write(Path path, Data data, Shape shape) throws IOException {
        Scalar type = data.element().scalar();
        int[] channels = channels(data.element(), shape.order());
        boolean grey = channels.length == 1 || (channels.length == 2 && channels[1] == 3);
        boolean alpha = channels.length == 4 || (grey && channels.length == 2);
        ColorModel model = new ComponentColorModel(
                ColorSpace.getInstance(grey ? ColorSpace.CS_GRAY : ColorSpace.CS_sRGB),
                alpha,
                false,
                alpha ? Transparency.TRANSLUCENT : Transparency.OPAQUE,
                type == Scalar.USHORT ? DataBuffer.TYPE_USHORT : DataBuffer.TYPE_BYTE);
        int width = (int) shape.width();
        WritableRaster raster = model.createCompatibleWritableRaster(width, (int) (data.length() / width));
        for (long lane = 0; lane < data.size(); lane++) {
            int pixel = (int) (lane / channels.length);
            int within = (int) (lane % channels.length);
            double value = Lanes.toDouble(type, data.bits(lane));
            int sample = (int) (type.isFloating() ? Math.rint(255 * Math.max(0, Math.min(1, value))) : value);
            raster.setSample(pixel % width, pixel / width, grey ? within : channels[within], sample);
        }
        try (OutputStream out = Files.newOutputStream(path)) {
            ImageIO.write(new BufferedImage(model, raster, false, null), "png", out);
        }
    }
}
