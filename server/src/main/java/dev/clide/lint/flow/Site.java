package dev.clide.lint.flow;

/** A range of tokens in a function. It stays valid while edits elsewhere move that function. */
public record Site(Body body, int first, int last) {
    public boolean contains(Site other) {
        return body == other.body && first <= other.first && other.last <= last;
    }
}
