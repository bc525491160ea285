package dev.clide.project;

/** What one table of a project file, or one list of flags, says about the files that it applies to. */
record Layer(BuildSettings settings, Rules rules) {
    static final Layer EMPTY = new Layer(BuildSettings.NONE, Rules.NONE);

    Layer then(Layer later) {
        return new Layer(settings.then(later.settings), rules.then(later.rules));
    }
}
