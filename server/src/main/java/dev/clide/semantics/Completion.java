package dev.clide.semantics;

import dev.clide.syntax.Declaration;
import dev.clide.syntax.Expr;
import dev.clide.syntax.Stmt;

/** Tells whether control can reach the end of a statement. When in doubt it says no. */
final class Completion {
    private final Folder folder;

    Completion(Folder folder) {
        this.folder = folder;
    }

    boolean canComplete(Stmt statement) {
        if (statement instanceof Stmt.Block block) {
            for (Stmt item : block.items()) {
                if (!canComplete(item)) {
                    return false;
                }
            }
            return true;
        } else if (statement instanceof Stmt.If branch) {
            boolean then = canComplete(branch.then());
            boolean otherwise = branch.otherwise() == null || canComplete(branch.otherwise());
            Constant condition = folder.fold(branch.condition());
            return condition == null ? then || otherwise : condition.isZero() ? otherwise : then;
        } else if (statement instanceof Stmt.While loop) {
            return folder.fold(loop.condition()) == null;
        } else if (statement instanceof Stmt.For loop) {
            return loop.condition() != null && folder.fold(loop.condition()) == null;
        } else if (statement instanceof Stmt.DoWhile loop) {
            Constant condition = folder.fold(loop.condition());
            return canComplete(loop.body()) && (condition == null || condition.isZero());
        } else if (statement instanceof Stmt.Evaluate evaluate) {
            return !(evaluate.expression() instanceof Expr.Call call
                    && call.callee() instanceof Expr.Name name
                    && name.name().startsWith("__builtin_"));
        }
        return statement instanceof Declaration || statement instanceof Stmt.Empty;
    }
}
