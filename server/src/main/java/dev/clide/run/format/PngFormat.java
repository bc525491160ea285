package dev.clide.run.format;

import dev.clide.language.semantics.type.Scalar;
import dev.clide.run.data.BufferData;
import dev.clide.run.data.BufferShape;
import dev.clide.run.data.ElementLayout;
import dev.clide.run.data.LaneCodec;
import dev.clide.run.expr.BadValue;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.WritableRaster;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;

/** The one kind of picture that is also written. Floating lanes are clamped to [0, 1] and keep 8 bits. */
final class PngFormat extends PictureFormat implements DataFormat.Writable {
    @Override
    public void checkWritable(ElementLayout element, BufferShape shape) {
        checkPixel(element, shape.order());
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
    public void write(Path path, BufferData data, BufferShape shape) throws IOException {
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
            double value = LaneCodec.toDouble(type, data.bits(lane));
            int sample = (int) (type.isFloating() ? Math.rint(255 * Math.max(0, Math.min(1, value))) : value);
            raster.setSample(pixel % width, pixel / width, grey ? within : channels[within], sample);
        }
        try (OutputStream out = Files.newOutputStream(path)) {
            ImageIO.write(new BufferedImage(model, raster, false, null), "png", out);
        }
    }
}
