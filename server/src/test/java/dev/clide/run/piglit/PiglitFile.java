package dev.clide.run.piglit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of piglit's program tests: a {@code .program_test} file, or a source that opens with the same in a comment. */
record PiglitFile(Path path, Section config, List<Section> tests, String inlineSource) {
    private static final Pattern COMMENT = Pattern.compile("(?s)/\\*!(.*)!\\*/");

    /** A test starts with the keys of the file's configuration. */
    record Section(Map<String, String> keys, List<PiglitArgument> inputs, List<PiglitArgument> outputs) {
        Section(Map<String, String> keys) {
            this(new HashMap<>(keys), new ArrayList<>(), new ArrayList<>());
        }

        String get(String key, String otherwise) {
            return keys.getOrDefault(key, otherwise);
        }
    }

    static PiglitFile read(Path path) throws IOException {
        String text = Files.readString(path);
        if (path.toString().endsWith(".cl")) {
            Matcher comment = COMMENT.matcher(text);
            text = comment.find() ? comment.group(1) : "";
        }
        String[] parts = text.split("(?m)^\\[program source]\\s*$", 2);
        Section config = new Section(Map.of());
        Section current = config;
        List<Section> tests = new ArrayList<>();
        String joined = parts[0].replaceAll("#.*", "").replaceAll("\\\\[ \\t]*\\n", " ");
        for (String line : joined.lines().map(String::strip).toList()) {
            String[] pair = line.split("\\s*:\\s*", 2);
            if (line.equals("[test]")) {
                current = new Section(config.keys());
                tests.add(current);
            } else if (pair[0].equals("arg_in") || pair[0].equals("arg_out")) {
                (pair[0].equals("arg_in") ? current.inputs() : current.outputs()).add(PiglitArgument.parse(pair[1]));
            } else if (pair.length == 2) {
                current.keys().put(pair[0], pair[1]);
            } else if (!line.isEmpty() && !line.equals("[config]")) {
                throw new IOException(path + ": cannot read `" + line + "`");
            }
        }
        return new PiglitFile(path, config, tests, parts.length > 1 ? parts[1] : "");
    }
}
