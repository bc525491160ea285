package dev.clide.syntax;

/** A type on its own, as in a cast. */
public record TypeName(int first, int last, Specifiers specifiers, Declarator declarator) implements Node {}
