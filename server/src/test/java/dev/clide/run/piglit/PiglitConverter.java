package dev.clide.run.piglit;

import dev.clide.language.semantics.type.Scalar;
import dev.clide.project.BuildSettings;
import dev.clide.run.data.BufferData;
import dev.clide.run.data.ElementLayout;
import dev.clide.run.data.LaneJson;
import dev.clide.run.infer.InferenceStrategy;
import dev.clide.run.planning.KernelSignature;
import dev.clide.run.prepare.PreparedRun;
import dev.clide.run.prepare.RunOptions;
import dev.clide.run.prepare.RunSources;
import dev.clide.run.spec.RunFile;
import dev.clide.run.spec.RunOverrides;
import dev.clide.run.spec.RunSpec;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import dev.clide.toml.TomlSpelling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Writes a piglit file as a run file. Piglit gives bytes and never looks at the kernel, so where its type is not the
 * parameter's, the run file says so with {@code type}, or takes the value from a raw file.
 */
final class PiglitConverter {
    private static final int LONGEST_LIST = 4096;

    private final RunSources sources = new RunSources(new FileView(), BuildSettings.NONE, null);
    private final Path runFile;
    private int rawFiles;

    private PiglitConverter(Path runFile) {
        this.runFile = runFile;
    }

    static void convert(PiglitFile file, Path runFile) throws IOException {
        Files.createDirectories(runFile.getParent());
        PiglitConverter converter = new PiglitConverter(runFile);
        String head = converter.head(file);
        StringBuilder text = new StringBuilder(head);
        for (int number = 1; number <= file.tests().size(); number++) {
            PiglitFile.Section test = file.tests().get(number - 1);
            String launch = launch(test, number);
            text.append(launch).append(converter.arguments(test, converter.kernel(head + launch)));
        }
        Files.writeString(runFile, text);
    }

    private String head(PiglitFile file) throws IOException {
        PiglitFile.Section config = file.config();
        Path source = file.path()
                .resolveSibling(
                        config.get("program_source_file", "" + file.path().getFileName()));
        if (!file.inlineSource().isEmpty()) {
            source = Files.writeString(runFile.resolveSibling(runFile.getFileName() + ".cl"), file.inlineSource());
        }
        List<String> requires = new ArrayList<>(
                List.of(config.get("require_device_extensions", "").split("\\s+")));
        requires.add(config.keys().containsKey("need_image_support") ? "__opencl_c_images" : "");
        // The only devices that these files ask for by name are AMD's.
        requires.add(config.keys().containsKey("device_regex") ? "cl_amd_device_attribute_query" : "");
        requires.removeIf(String::isEmpty);
        return "source = " + TomlSpelling.quote(source.toString()) + "\noptions = "
                + TomlSpelling.quote(config.get("build_options", "")) + "\nrequires = "
                + requires.stream().map(TomlSpelling::quote).toList() + "\n";
    }

    private static String launch(PiglitFile.Section test, int number) {
        return "\n[[run]]\nname = " + TomlSpelling.quote(number + " " + test.get("name", "")) + "\nkernel = "
                + TomlSpelling.quote(test.get("kernel_name", "")) + "\n"
                + sizes(test, "global", "global_size", "1 1 1")
                + sizes(test, "local", "local_size", "1 1 1")
                + sizes(test, "offset", "global_offset", "NULL");
    }

    private static String sizes(PiglitFile.Section test, String ours, String theirs, String otherwise) {
        String[] sizes = test.get(theirs, otherwise).split("\\s+");
        int dimensions = Integer.parseInt(test.get("dimensions", "1"));
        return sizes[0].equalsIgnoreCase("NULL")
                ? ""
                : ours + " = " + Arrays.asList(sizes).subList(0, dimensions) + "\n";
    }

    private KernelSignature kernel(String text) {
        RunSpec spec = RunFile.read(new SourceFile(runFile, text)).runs().get(0);
        return PreparedRun.of(spec, sources, null, RunOptions.DEFAULT.withInference(InferenceStrategy.NONE))
                .kernel();
    }

    private String arguments(PiglitFile.Section test, KernelSignature kernel) throws IOException {
        Map<Integer, PiglitArgument[]> byIndex = new TreeMap<>();
        test.inputs().forEach(each -> byIndex.computeIfAbsent(each.index(), index -> new PiglitArgument[2])[0] = each);
        test.outputs().forEach(each -> byIndex.computeIfAbsent(each.index(), index -> new PiglitArgument[2])[1] = each);
        StringBuilder text = new StringBuilder("[run.args]\n");
        for (Map.Entry<Integer, PiglitArgument[]> entry : byIndex.entrySet()) {
            boolean known =
                    kernel != null && entry.getKey() < kernel.parameters().size();
            String value = argument(
                    entry.getValue()[0],
                    entry.getValue()[1],
                    known ? kernel.parameters().get(entry.getKey()) : null);
            text.append(entry.getKey() + " = " + value + "\n");
        }
        return text.toString();
    }

    private String argument(PiglitArgument in, PiglitArgument out, KernelSignature.Parameter parameter)
            throws IOException {
        PiglitArgument either = in != null ? in : out;
        Map<String, String> properties = either.properties();
        if (either.kind().equals("sampler")) {
            return "{ normalized = " + properties.get("normalized_coords").matches("1|true") + ", address = \""
                    + properties.get("addressing_mode") + "\", filter = \"" + properties.get("filter_mode") + "\" }";
        }
        if (either.kind().equals("image")) {
            return table(
                    "size = [" + properties.get("image_width") + ", " + properties.get("image_height") + "], order = \""
                            + properties.get("image_channel_order") + "\", type = \""
                            + properties.get("image_channel_data_type") + "\"",
                    in,
                    out);
        }
        ElementLayout declared = parameter == null || parameter.target().canonical() == Scalar.VOID
                ? either.element()
                : ElementLayout.of(parameter.target());
        if (parameter != null && parameter.kind() == KernelSignature.Kind.LOCAL) {
            return "{ length = " + (either.length() * either.element().size() + declared.size() - 1) / declared.size()
                    + " }";
        }
        boolean same = declared.lanes().equals(either.element().lanes());
        if (either.kind().equals("value")) {
            String list = list(either.data());
            return !same
                    ? "{ file = " + raw(either.data()) + " }"
                    : declared.count() > 1 ? list : list.substring(1, list.length() - 1);
        }
        if (out == null && in.is("NULL")) {
            return "\"null\"";
        }
        PiglitArgument typed = out != null ? out : in;
        boolean plain = declared.lanes().equals(typed.element().lanes());
        return table(
                "length = " + typed.length()
                        + (plain ? "" : ", type = \"" + typed.element().name() + "\""),
                in,
                out);
    }

    private String table(String shape, PiglitArgument in, PiglitArgument out) throws IOException {
        String text = "{ " + shape;
        if (in != null && in.is("random")) {
            text += ", fill = \"random\"";
        } else if (in != null && !in.is("NULL")) {
            ElementLayout element = out == null ? in.element() : out.element();
            BufferData data = BufferData.fromBase64(element, in.data().toBase64(in.length()));
            text += data.size() > LONGEST_LIST ? ", file = " + raw(data) : ", values = " + list(data);
        }
        if (out != null) {
            BufferData data = out.data();
            text += ", expect = " + (data.size() > LONGEST_LIST ? raw(data) : list(data));
            if (out.properties().containsKey("tolerance")) {
                text += ", tolerance = { " + (out.properties().containsKey("ulp") ? "ulp" : "abs") + " = "
                        + out.properties().get("tolerance") + " }";
            }
        }
        return text + " }";
    }

    private static String list(BufferData data) {
        return RunOverrides.toml(LaneJson.json(data, Long.MAX_VALUE));
    }

    /** Writes a file, and returns its name in quotes. */
    private String raw(BufferData data) throws IOException {
        Path file = runFile.resolveSibling(runFile.getFileName() + "." + rawFiles++ + ".bin");
        Files.write(file, Base64.getDecoder().decode(data.toBase64(data.length())));
        return TomlSpelling.quote("" + file.getFileName());
    }
}
