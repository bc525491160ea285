package dev.clide.lsp;

/**
 * Every feature. To add one, write a class with a {@code register} method, and call it here. Registration is on the
 * way to the first reply, so it only names things. Where two serve one request, the earlier is asked first.
 */
final class Features {
    private Features() {}

    static void register(Server server) {
        Documents.register(server);
        RunFileEditing.register(server);
        Completion.register(server);
        Explanations.register(server);
        Lenses.register(server);
        CodeActions.register(server);
        RunCommands.register(server);
        RunLenses.register(server);
        TuneCommands.register(server);
        server.compiled.register();
        DeviceCommands.register(server);
        SourceCommands.register(server);
        Navigation.register(server);
        Calls.register(server);
        Symbols.register(server);
        Ranges.register(server);
        SemanticColours.register(server);
        Formatting.register(server);
    }
}
