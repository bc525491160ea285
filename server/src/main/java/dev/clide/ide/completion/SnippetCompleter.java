package dev.clide.ide.completion;

import dev.clide.ide.cursor.Cursor;
import dev.clide.ide.describe.Description;
import dev.clide.language.semantics.builtin.BuiltinType;
import dev.clide.language.semantics.type.Type;
import java.util.ArrayList;
import java.util.List;

/** Offers the few shapes that every kernel author types again and again. */
final class SnippetCompleter {
    /** {@code @} marks a keyword that takes two underscores in a file that writes it so. */
    private record Snippet(String name, String purpose, CompletionSite site, boolean images, String template) {}

    private static final List<Snippet> ALL = List.of(
            new Snippet("kernel", "a kernel over a buffer", CompletionSite.TOP_LEVEL, false, """
                    @kernel void ${1:name}(@global const ${2:float} *${3:in}, @global $2 *${4:out}, const uint ${5:n})
                    {
                    \tconst size_t i = get_global_id(0);
                    \tif (i >= $5)
                    \t\treturn;
                    \t$4[i] = ${0:$3[i]};
                    }"""),
            new Snippet("kernel_image", "a kernel over an image", CompletionSite.TOP_LEVEL, true, """
                    @kernel void ${1:name}(@read_only image2d_t ${2:in}, @write_only image2d_t ${3:out})
                    {
                    \tconst int2 at = (int2)(get_global_id(0), get_global_id(1));
                    \tif (any(at >= get_image_dim($3)))
                    \t\treturn;
                    \tconst float4 pixel = read_imagef($2, at);
                    \twrite_imagef($3, at, ${0:pixel});
                    }"""),
            new Snippet("sampler", "a sampler in pixel coordinates", CompletionSite.TOP_LEVEL, true, """
                    @constant sampler_t ${1:sampler} = CLK_NORMALIZED_COORDS_FALSE | ${2:CLK_ADDRESS_CLAMP_TO_EDGE} \
                    | ${3:CLK_FILTER_NEAREST};"""),
            new Snippet("struct", "a struct with a typedef", CompletionSite.TOP_LEVEL, false, """
                    typedef struct {
                    \t${2:float value;}
                    } ${1:Name};"""),
            new Snippet("for", "a counted loop", CompletionSite.STATEMENT, false, """
                    for (${1:int} ${2:j} = 0; $2 < ${3:n}; $2++) {
                    \t$0
                    }"""),
            new Snippet("for_grid", "a loop that strides by the whole launch", CompletionSite.STATEMENT, false, """
                    for (size_t ${1:j} = get_global_id(0); $1 < ${2:n}; $1 += get_global_size(0)) {
                    \t$0
                    }"""),
            new Snippet(
                    "reduce",
                    "a tree reduction in local memory, for a group of a power of two",
                    CompletionSite.STATEMENT,
                    false,
                    """
                    for (size_t stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
                    \tbarrier(CLK_LOCAL_MEM_FENCE);
                    \tif (get_local_id(0) < stride)
                    \t\t${1:scratch}[get_local_id(0)] += $1[get_local_id(0) + stride];
                    }
                    barrier(CLK_LOCAL_MEM_FENCE);"""));

    private SnippetCompleter() {}

    static void offer(Cursor cursor, CompletionSite site, ExpectedType expected, SuggestionRanker ranking) {
        for (Snippet snippet : ALL) {
            if (snippet.site() == site
                    && FuzzyMatcher.score(ranking.prefix(), snippet.name()) != FuzzyMatcher.NONE
                    && isApplicable(cursor, snippet)) {
                boolean underscores = site == CompletionSite.TOP_LEVEL
                        && cursor.cursorTokens().file().text().contains("__kernel");
                String template = snippet.template().replace("@", underscores ? "__" : "");
                int baseScore = snippet.name().startsWith("kernel") ? BaseScore.LOCAL : BaseScore.KEYWORD - 2;
                ranking.offer(suggestion(snippet.name(), snippet.purpose(), template), baseScore);
            }
        }
        for (Type type : site == CompletionSite.EXPRESSION ? expected.types() : List.<Type>of()) {
            if (type.canonical() instanceof Type.Vector vector && vector.width() <= 4) {
                List<String> lanes = new ArrayList<>(List.of("x", "y", "z", "w").subList(0, vector.width()));
                String name = type.unqualified().display();
                ranking.offer(
                        suggestion(name, "a vector literal", Suggestion.callTemplate("(" + name + ")", lanes)),
                        BaseScore.LOCAL - 8);
            }
        }
    }

    private static boolean isApplicable(Cursor cursor, Snippet snippet) {
        BuiltinType image = cursor.analysis().builtins().type("image2d_t");
        boolean hasImages = image != null
                && image.missingRequirement() == null
                && cursor.analysis().target().version() >= 120;
        return (hasImages || !snippet.images()) && cursor.cursorTokens().isOutsideHostLiteral();
    }

    private static Suggestion suggestion(String name, String purpose, String template) {
        return new Suggestion(
                name, Suggestion.Kind.SNIPPET, "", purpose, template, () -> Description.of(withDefaults(template)));
    }

    /** The text that a template gives if each place keeps its default. */
    static String withDefaults(String template) {
        String text = template;
        for (int place = 9; place >= 0; place--) {
            int open = text.indexOf("${" + place + ":");
            String value = open < 0 ? "" : text.substring(open + 4, text.indexOf('}', open));
            text = text.replace("${" + place + ":" + value + "}", value).replace("$" + place, value);
        }
        return text.replace("\t", "    ");
    }
}
