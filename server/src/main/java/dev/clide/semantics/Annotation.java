package dev.clide.semantics;

import java.util.List;

/** An attribute of a declaration. The arguments are empty unless all of them are constants. */
public record Annotation(String name, List<Constant> arguments) {}
