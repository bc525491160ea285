package dev.clide.run.format;

import dev.clide.language.semantics.type.Scalar;
import dev.clide.run.expr.BadValue;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.AccessMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.metadata.IIOMetadataFormatImpl;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;

/** Gets a picture's samples from whichever ImageIO reader knows its bytes. */
final class PictureReader implements Closeable {
    static {
        // Pictures are measured in the command line and the server too, which must not reach for a display.
        System.setProperty("java.awt.headless", "true");
    }

    /** {@code white} is the greatest sample, or 0 for signed, floating and 32-bit ones, which have no such scale. */
    record Header(long width, long height, int pages, Scalar sample, int white) {}

    interface PixelSink {
        void accept(long index, double[] rgba);
    }

    private final ImageInputStream input;
    private final ImageReader reader;
    private final int white;
    private final List<String> warnings = new ArrayList<>();

    /** {@code white} is 0 unless the format has a greatest sample that its depth does not tell. */
    PictureReader(ImageInputStream input, int white) throws IOException {
        this.input = input;
        this.white = white;
        try {
            reader = decoded(() -> choose(input));
        } catch (BadValue refusal) {
            input.close();
            throw refusal;
        }
        reader.addIIOReadWarningListener((source, warning) -> warnings.add(warning));
    }

    /** The plug-ins come first, but they clamp floating samples, which Java's own TIFF reader keeps. */
    private static ImageReader choose(ImageInputStream input) throws IOException {
        List<ImageReader> readers = new ArrayList<>();
        ImageIO.getImageReaders(input).forEachRemaining(readers::add);
        if (readers.isEmpty()) {
            throw new BadValue("is not a PNG, JPEG, TIFF, BMP or Netpbm picture");
        }
        ImageReader first = readers.get(0);
        first.setInput(input);
        int stored = first.getImageTypes(0).next().getSampleModel().getDataType();
        if (stored != DataBuffer.TYPE_FLOAT && stored != DataBuffer.TYPE_DOUBLE) {
            return first;
        }
        for (ImageReader own : readers) {
            if (own.getClass().getModule() == ImageIO.class.getModule()) {
                input.seek(0);
                own.setInput(input);
                if (own.getImageTypes(0).next().getSampleModel().getDataType() == stored) {
                    return own;
                }
            }
        }
        throw new BadValue(
                "has floating samples, which are read only from a classic TIFF of 32 or 64 bits\nsave it as .npy");
    }

    static PictureReader of(Path path) throws IOException {
        // Unlike the stream, this tells a missing file from a forbidden one.
        path.getFileSystem().provider().checkAccess(path, AccessMode.READ);
        return new PictureReader(new FileImageInputStream(path.toFile()), 0);
    }

    /** Only a TIFF has pages. What follows the first picture of another format is a preview. */
    Header header() {
        return decoded(() -> {
            int pages = isTiff() ? reader.getNumImages(true) : 1;
            Header first = header(0, pages);
            if (first.width() <= 0 || first.height() <= 0) {
                throw new BadValue("is damaged: its size is " + first.width() + " x " + first.height());
            }
            if ((double) first.width() * first.height() * pages > PictureFormat.MAX_PIXELS) {
                throw new BadValue("is " + first.width() + " x " + first.height() + (pages > 1 ? " x " + pages : "")
                        + " pixels; the limit is " + PictureFormat.MAX_PIXELS);
            }
            for (int page = 1; page < pages; page++) {
                if (!header(page, pages).equals(first)) {
                    throw new BadValue("has pages that differ in size or depth\nsave the one that you want on its own");
                }
            }
            return first;
        });
    }

    private Header header(int page, int pages) throws IOException {
        ImageTypeSpecifier type = storedType(page);
        ColorModel model = type.getColorModel();
        int space = model.getColorSpace().getType();
        ImageTypeSpecifier raw = Objects.requireNonNullElse(reader.getRawImageType(page), type);
        if ((space != ColorSpace.TYPE_GRAY && space != ColorSpace.TYPE_RGB)
                || raw.getColorModel().getNumColorComponents() > 3
                || type.getNumBands() > (space == ColorSpace.TYPE_GRAY ? 2 : 4)) {
            throw new BadValue("has channels other than grey, RGB and alpha\nconvert it to RGB, or save it as .npy");
        }
        int bits = model instanceof IndexColorModel ? 8 : Math.max(8, model.getComponentSize(0));
        Scalar sample =
                switch (type.getSampleModel().getDataType()) {
                    case DataBuffer.TYPE_FLOAT -> Scalar.FLOAT;
                    case DataBuffer.TYPE_DOUBLE -> Scalar.DOUBLE;
                    case DataBuffer.TYPE_SHORT -> Scalar.SHORT;
                    default -> Scalar.integer(bits > 16 ? 4 : bits > 8 ? 2 : 1, isSigned(page));
                };
        int greatest = white > 0 ? white : sample.isUnsigned() && bits <= 16 ? (1 << bits) - 1 : 0;
        return new Header(reader.getWidth(page), reader.getHeight(page), pages, sample, greatest);
    }

    boolean hasAlpha() {
        return decoded(() -> storedType(0).getColorModel().hasAlpha());
    }

    private boolean isTiff() throws IOException {
        return reader.getFormatName().toLowerCase(Locale.ROOT).contains("tif");
    }

    /** Java's rasters have no signed bytes and no unsigned ints, so only the metadata tells. */
    private boolean isSigned(int page) throws IOException {
        return isTiff()
                && reader.getImageMetadata(page).getAsTree(IIOMetadataFormatImpl.standardMetadataFormatName)
                        instanceof IIOMetadataNode root
                && root.getElementsByTagName("SampleFormat").item(0) instanceof IIOMetadataNode format
                && format.getAttribute("value").equals("SignedIntegral");
    }

    /** A reader converts colours unless it is asked for the picture's own profile, where there is one. */
    private ImageTypeSpecifier storedType(int page) throws IOException {
        List<ImageTypeSpecifier> types = new ArrayList<>();
        reader.getImageTypes(page).forEachRemaining(types::add);
        return types.stream()
                .filter(type -> type.getColorModel().getColorSpace().getType() == ColorSpace.TYPE_RGB
                        && !type.getColorModel().getColorSpace().isCS_sRGB())
                .findFirst()
                .orElse(types.get(0));
    }

    /** {@code getRGB} would pass grey and 16-bit samples through a colour space. */
    void forEachPixel(Header header, PixelSink sink) {
        double[] rgba = new double[4];
        long index = 0;
        for (int page = 0; page < header.pages(); page++) {
            BufferedImage image = read(page);
            Raster raster = image.getRaster();
            for (int y = 0; y < header.height(); y++) {
                for (int x = 0; x < header.width(); x++) {
                    raster.getPixel(x, y, rgba);
                    for (int band = 0;
                            band < raster.getNumBands() && !header.sample().isFloating();
                            band++) {
                        rgba[band] = (double) header.sample().wrap((long) rgba[band]);
                    }
                    expand(image.getColorModel(), Math.max(1, header.white()), rgba);
                    sink.accept(index++, rgba);
                }
            }
        }
    }

    private BufferedImage read(int page) {
        return decoded(() -> {
            ImageReadParam parameters = reader.getDefaultReadParam();
            parameters.setDestinationType(storedType(page));
            BufferedImage image = reader.read(page, parameters);
            for (String warning : warnings) {
                // The JPEG reader only warns of these, and makes the missing pixels up.
                if (warning.matches("(?i).*(truncated|premature end|bad huffman|corrupt jpeg data: found).*")) {
                    throw new BadValue("is damaged: " + warning);
                }
            }
            return image;
        });
    }

    private static void expand(ColorModel model, int opaque, double[] rgba) {
        if (model instanceof IndexColorModel palette) {
            int index = (int) rgba[0];
            rgba[0] = palette.getRed(index);
            rgba[1] = palette.getGreen(index);
            rgba[2] = palette.getBlue(index);
            rgba[3] = palette.getAlpha(index);
            return;
        }
        int bands = model.getNumComponents();
        for (int band = 0; band < bands && model.getComponentSize(0) < 8; band++) {
            rgba[band] = Math.rint(rgba[band] * 255 / ((1 << model.getComponentSize(band)) - 1));
        }
        rgba[3] = model.hasAlpha() ? rgba[bands - 1] : opaque;
        if (bands < 3) {
            Arrays.fill(rgba, 1, 3, rgba[0]);
        }
    }

    /** Readers throw all kinds of exception for a damaged file. */
    private static <T> T decoded(Callable<T> work) {
        try {
            return work.call();
        } catch (BadValue refusal) {
            throw refusal;
        } catch (OutOfMemoryError full) {
            throw new BadValue("is damaged, or too large to decode in Java's heap\nsave a large one as .npy");
        } catch (Exception | AssertionError fault) {
            throw new BadValue("is damaged, or of a kind that cannot be read: "
                    + Objects.requireNonNullElse(fault.getMessage(), "it ends too soon"));
        }
    }

    @Override
    public void close() throws IOException {
        reader.dispose();
        input.close();
    }
}
