package dev.clide.run.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clide.language.semantics.type.ImageFormat;
import dev.clide.run.data.BufferData;
import dev.clide.run.data.BufferDataTest;
import dev.clide.run.data.BufferFills;
import dev.clide.run.data.BufferShape;
import dev.clide.run.data.ElementLayout;
import dev.clide.testing.Launcher;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Pillow and tifffile wrote the pictures, and the expected samples are those that they read back. */
class PictureFormatTest {
    private static final Path PICTURES = Launcher.RESOURCES.resolve("pictures");

    @TempDir
    Path folder;

    private static String read(Path path, String type) {
        DataFile file = new DataFile(path);
        ElementLayout element = ElementLayout.named(type);
        BufferShape shape = file.readShape(element, "", null, note -> {});
        BufferData data = BufferData.allocate(element, shape.length());
        file.readFrom(path, data, shape);
        return shape.size() + " " + BufferDataTest.text(data);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            profile.jpg   | uchar3 | [2, 1] [199,40,10,189,50,19]
            colour.bmp    | uchar4 | [2, 1] [200,40,10,255,190,50,20,255]
            predictor.tif | ushort | [2, 1] [258,65535]
            float.tif     | float  | [2, 1] [-2.5,300.0]
            signed.tif    | float  | [2, 1] [-2.0,100.0]
            pages.tif     | uchar  | [2, 2, 2] [0,1,2,3,4,5,6,7]
            """)
    void samplesAreReadAsStored(String name, String type, String expected) {
        assertThat(read(PICTURES.resolve(name), type)).isEqualTo(expected);
    }

    /** A slash stands for a line break. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            P5/4 1/255/           | 01020304 | float  | [4, 1] [0.003921569,0.007843138,0.011764706,0.015686275]
            P5/# a 7/2 1/200/     | 96c8     | uchar  | [2, 1] [150,200]
            P5/2 1/200/           | 96c8     | float  | [2, 1] [0.75,1.0]
            P5/2 1/4095/          | 01020fff | short  | [2, 1] [258,4095]
            P6/1 1/255/           | 01ff03   | uchar3 | [1, 1] [1,255,3]
            P2/1 2/40000/7/39999/ | ''       | int    | [1, 2] [7,39999]
            P1/2 1/0 1/           | ''       | uchar  | [2, 1] [255,0]
            """)
    void netpbmKeepsItsSamplesWhateverItsGreatestValue(String header, String bytes, String type, String expected)
            throws Exception {
        String text = header.replace('/', '\n') + new String(HexFormat.of().parseHex(bytes), ISO_8859_1);
        assertThat(read(Files.writeString(folder.resolve("a.pnm"), text, ISO_8859_1), type))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"profile.jpg", "colour.bmp", "predictor.tif"})
    void aPictureThatIsCutShortIsRefused(String name) throws Exception {
        byte[] whole = Files.readAllBytes(PICTURES.resolve(name));
        Path cut = Files.write(folder.resolve(name), Arrays.copyOf(whole, whole.length - 4));
        assertThatThrownBy(() -> read(cut, "int4")).hasMessageStartingWith(name + " is damaged");
    }

    @Test
    void whatALaneCannotHoldIsRefused() throws Exception {
        assertThatThrownBy(() -> read(PICTURES.resolve("cmyk.jpg"), "uchar4"))
                .hasMessageContaining("convert it to RGB");
        assertThatThrownBy(() -> read(PICTURES.resolve("float.tif"), "int"))
                .hasMessage("float.tif at [0]: -2.5 is not a whole number, which int needs");
        Path huge = Files.writeString(folder.resolve("huge.pgm"), "P5 100000 100000 255 ");
        assertThatThrownBy(() -> read(huge, "uchar"))
                .hasMessage("huge.pgm is 100000 x 100000 pixels; the limit is 268435456");
    }

    @ParameterizedTest
    @EnumSource(ImageFormat.Order.class)
    void anImageOfAnyOrderReadsBackAsItWasSaved(ImageFormat.Order order) {
        ElementLayout pixel =
                ElementLayout.pixel(new ImageFormat(ImageFormat.Kind.IMAGE2D, order, ImageFormat.Channel.UNORM_INT8));
        BufferShape shape = new BufferShape(List.of(3L, 2L), order.toString());
        BufferData saved = BufferData.allocate(pixel, shape.length());
        BufferFills.random(saved, 0, null, null);
        DataFile file = new DataFile(folder.resolve("a.png"));
        file.checkWritable(pixel, shape);
        file.writeTo(file.path(), saved, shape);
        BufferData read = BufferData.allocate(pixel, shape.length());
        file.readFrom(file.path(), read, shape);
        assertThat(BufferDataTest.text(read)).isEqualTo(BufferDataTest.text(saved));
    }

    @Test
    void packedPixelsAreNeitherReadNorSavedAsAPicture() {
        ElementLayout pixel = ElementLayout.named("ushort");
        assertThatThrownBy(() -> new DataFile(PICTURES.resolve("colour.bmp")).readShape(pixel, "RGB", null, note -> {}))
                .hasMessageContaining("this image packs them into one ushort");
        assertThatThrownBy(() -> new DataFile(folder.resolve("a.png"))
                        .checkWritable(pixel, new BufferShape(List.of(3L, 2L), "RGB")))
                .hasMessageContaining("this image packs them into one ushort");
    }
}
