package dev.clide.syntax;

import java.util.List;

/** Ends a parse at a limit. The findings stand in for its tree. */
class Abandoned extends RuntimeException {
    private static final long serialVersionUID = 1;

    final transient List<Finding> findings;

    Abandoned(List<Finding> findings) {
        super(null, null, false, false);
        this.findings = findings;
    }
}
