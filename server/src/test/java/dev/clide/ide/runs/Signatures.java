package dev.clide.ide.runs;

import dev.clide.run.expr.BadValue;
import dev.clide.run.planning.Signature;
import dev.clide.run.planning.Signature.Parameter;
import dev.clide.semantics.type.Access;
import dev.clide.semantics.type.Scalar;
import dev.clide.semantics.type.StructType;
import dev.clide.semantics.type.Type;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.nio.file.Path;
import java.util.List;

/** The kernels that the tests' run files speak of. */
public final class Signatures {
    private static final Span NOWHERE = new SourceFile(Path.of("/k/scale.cl"), "").span(0, 0);

    public static final Signature SCALE = new Signature(
            "scale",
            NOWHERE,
            List.of(
                    new Parameter("a", Scalar.FLOAT, NOWHERE),
                    new Parameter("y", new Type.Pointer(Scalar.FLOAT, 8), NOWHERE)),
            List.of());

    private Signatures() {}

    static List<Signature> of(Path source) {
        StructType body = new StructType("body", false);
        body.define(new StructType.Definition(List.of(new StructType.Field("mass", Scalar.FLOAT, 0)), null));
        List<Parameter> parameters = List.of(
                new Parameter("picture", new Type.Image("image2d_t", Access.READ_ONLY), NOWHERE),
                new Parameter("edges", new Type.Opaque("sampler_t"), NOWHERE),
                new Parameter("sun", body, NOWHERE));
        return switch (source.toString()) {
            case "/k/scale.cl" -> List.of(SCALE);
            case "/k/two.cl" -> List.of(SCALE, new Signature("draw", NOWHERE, parameters, List.of()));
            default -> throw new BadValue("no such file");
        };
    }
}
