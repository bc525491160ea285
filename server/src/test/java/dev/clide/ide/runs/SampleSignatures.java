package dev.clide.ide.runs;

import dev.clide.language.semantics.type.AccessQualifier;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.StructType;
import dev.clide.language.semantics.type.Type;
import dev.clide.run.expr.BadValue;
import dev.clide.run.planning.KernelSignature;
import dev.clide.run.planning.KernelSignature.Parameter;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** The kernels that the tests' run files speak of. */
public final class SampleSignatures {
    private static final Span NOWHERE = new SourceFile(Path.of("/k/scale.cl"), "").span(0, 0);

    public static final KernelSignature SCALE = new KernelSignature(
            "scale",
            NOWHERE,
            List.of(
                    new Parameter("a", Scalar.FLOAT, NOWHERE, Set.of()),
                    new Parameter("y", new Type.Pointer(Scalar.FLOAT, 8), NOWHERE, Set.of())),
            List.of());

    private SampleSignatures() {}

    static List<KernelSignature> of(Path source) {
        StructType body = new StructType("body", false);
        body.define(new StructType.Definition(List.of(new StructType.Field("mass", Scalar.FLOAT, 0)), null));
        List<Parameter> parameters = List.of(
                new Parameter("picture", new Type.Image("image2d_t", AccessQualifier.READ_ONLY), NOWHERE, Set.of()),
                new Parameter("edges", new Type.Opaque("sampler_t"), NOWHERE, Set.of()),
                new Parameter("sun", body, NOWHERE, Set.of()));
        return switch (source.toString()) {
            case "/k/scale.cl" -> List.of(SCALE);
            case "/k/two.cl" -> List.of(SCALE, new KernelSignature("draw", NOWHERE, parameters, List.of()));
            default -> throw new BadValue("no such file");
        };
    }
}
