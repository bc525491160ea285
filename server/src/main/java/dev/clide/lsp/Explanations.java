package dev.clide.lsp;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.clide.ide.describe.Description;
import dev.clide.ide.describe.Hover;
import dev.clide.ide.describe.InlayHints;
import dev.clide.ide.describe.Signature;
import dev.clide.ide.describe.SignatureHelp;
import dev.clide.ide.session.Analysed;
import dev.clide.ide.session.Unit;
import dev.clide.report.Json;
import dev.clide.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.InlayHintKind;
import org.eclipse.lsp4j.InlayHintParams;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/** Hover, signature help and inlay hints. */
final class Explanations {
    private static final String SIGNATURE = "textDocument.signatureHelp.signatureInformation.";

    private Explanations() {}

    static void register(Server server) {
        server.serve(
                "hover",
                (unit, file, at) -> hover(
                        server.compiled.withFacts(Hover.at(unit.analysis(), unit.own(file), at), unit), server.client));

        server.offer("signatureHelpProvider", "{triggerCharacters: ['(', ','], retriggerCharacters: [')']}");
        server.onRequest(
                "textDocument/signatureHelp",
                TextDocumentPositionParams.class,
                params -> server.whileTyping(params, cursor -> help(SignatureHelp.at(cursor), server.client)));

        server.offer("inlayHintProvider", "true");
        server.onRequest("textDocument/inlayHint", InlayHintParams.class, params -> {
            Range range = Objects.requireNonNull(params.getRange());
            return server.ask(params.getTextDocument(), analysed -> hints(analysed, range));
        });
    }

    /** @param formats the capability that lists the markup which the editor can show in this place */
    static JsonElement text(Description description, String formats, ClientFeatures client) {
        if (!client.lists(formats, MarkupKind.MARKDOWN)) {
            return new JsonPrimitive(description.plainText());
        }
        JsonObject markup = new JsonObject();
        markup.addProperty("kind", MarkupKind.MARKDOWN);
        markup.addProperty("value", description.markdown());
        return markup;
    }

    private static @Nullable JsonObject hover(@Nullable Hover hover, ClientFeatures client) {
        if (hover == null) {
            return null;
        }
        JsonElement text = text(hover.description(), "textDocument.hover.contentFormat", client);
        // A bare string would be taken for Markdown here.
        JsonElement contents = text.isJsonObject() ? text : Json.object("kind", MarkupKind.PLAINTEXT, "value", text);
        return Json.object("contents", contents, "range", Translation.range(hover.span()));
    }

    private static @Nullable JsonObject help(@Nullable SignatureHelp help, ClientFeatures client) {
        if (help == null) {
            return null;
        }
        List<JsonObject> signatures = new ArrayList<>();
        for (SignatureHelp.Choice choice : help.choices()) {
            signatures.add(Json.object(
                    "label", choice.signature().oneLine(),
                    "documentation", text(choice.description(), SIGNATURE + "documentationFormat", client),
                    "parameters", parameters(choice.signature(), client),
                    "activeParameter", active(choice.signature(), help.argument())));
        }
        return Json.object(
                "signatures",
                signatures,
                "activeSignature",
                0,
                "activeParameter",
                active(help.choices().get(0).signature(), help.argument()));
    }

    private static int active(Signature signature, int argument) {
        return signature.variadic() ? Math.min(argument, signature.parameters().size() - 1) : argument;
    }

    private static List<JsonObject> parameters(Signature signature, ClientFeatures client) {
        boolean offsets = client.has(SIGNATURE + "parameterInformation.labelOffsetSupport");
        List<JsonObject> parameters = new ArrayList<>();
        for (String parameter : signature.parameters()) {
            int start = signature.start(parameters.size());
            parameters.add(Json.object("label", offsets ? List.of(start, start + parameter.length()) : parameter));
        }
        return parameters;
    }

    private static List<InlayHint> hints(Analysed analysed, Range range) {
        List<InlayHint> hints = new ArrayList<>();
        for (Unit unit : analysed.units()) {
            Span part = Translation.span(unit.own(analysed.file()), range);
            for (InlayHints.Hint found : InlayHints.in(unit.analysis(), part)) {
                InlayHint hint =
                        new InlayHint(Translation.position(part.file(), found.offset()), Either.forLeft(found.label()));
                switch (found.kind()) {
                    case PARAMETER, DESIGNATOR -> {
                        hint.setKind(InlayHintKind.Parameter);
                        hint.setPaddingRight(true);
                    }
                    case VALUE -> hint.setPaddingLeft(true);
                    case LENGTH -> hint.setKind(InlayHintKind.Type);
                }
                hints.add(hint);
            }
        }
        return hints;
    }
}
