package dev.clide.run.planning;

import dev.clide.run.data.BufferShape;
import dev.clide.run.data.ElementLayout;
import dev.clide.run.format.DataFile;
import dev.clide.run.format.ReadOptions;
import dev.clide.run.spec.ContentsSpec;
import dev.clide.toml.Table;
import dev.clide.toml.Value;
import org.jspecify.annotations.Nullable;

/** A data file as a run names it, with the keys that say how to read it. */
record InputFile(Value name, DataFile file) {
    static InputFile of(ContentsSpec.File spec, String buffer, ExpressionScope scope) {
        Value.Text name = spec.file();
        for (Table.Entry option : spec.options()) {
            if (!ExpressionScope.evaluateAt(name, new DataFile(name.asPath())::keys)
                    .contains(option.key())) {
                throw option.value().invalid("`" + option.key() + "` means nothing for a file such as " + name.value());
            }
        }
        Value.Text decimal = spec.decimal();
        if (decimal != null && !decimal.is(".") && !decimal.is(",")) {
            throw decimal.invalid("the decimal mark is \".\" or \",\", not `" + decimal.value() + "`");
        }
        ReadOptions options = new ReadOptions(
                buffer,
                spec.array() == null ? "" : spec.array().value(),
                spec.columns() == null ? 0 : scope.count(spec.columns(), 1, "`columns`"),
                decimal == null ? "" : decimal.value());
        return new InputFile(name, new DataFile(name.asPath(), options));
    }

    BufferShape measure(ElementLayout element, String order, @Nullable BufferShape declared, PlanningLog log) {
        BufferShape shape = ExpressionScope.evaluateAt(name, () -> file.readShape(element, order, declared, log::note));
        log.inputFiles.put(file.path().toString(), file.path());
        return shape;
    }
}
