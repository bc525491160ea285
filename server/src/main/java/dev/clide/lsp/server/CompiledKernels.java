package dev.clide.lsp.server;

import dev.clide.device.DeviceService;
import dev.clide.device.DriverBuild;
import dev.clide.device.ProgramBinary;
import dev.clide.device.driver.Device;
import dev.clide.device.program.DriverProgram;
import dev.clide.device.protocol.KernelResources;
import dev.clide.ide.describe.Hover;
import dev.clide.ide.runs.ListedRun;
import dev.clide.ide.workspace.AnalysedDocument;
import dev.clide.ide.workspace.Document;
import dev.clide.ide.workspace.TranslationUnit;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.Type;
import dev.clide.lsp.server.CodeLensRegistry.Lens;
import dev.clide.lsp.server.CommandRegistry.Invocation;
import dev.clide.output.AtomicWriter;
import dev.clide.report.run.SpeedPhrases;
import dev.clide.status.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.lsp4j.MessageType;
import org.jspecify.annotations.Nullable;

/** What the compiler made of each kernel, from the last build that passed: its figures, and its binary. */
public final class CompiledKernels {
    private static final String SHOW_BINARY = "clide.showBinary";

    private record Key(Path main, String kernel, String device) {}

    /** {@code text} is null unless the binary is PTX. */
    private record SavedBinary(String path, @Nullable String text) {}

    private final ServerContext server;
    private final Map<Key, KernelResources> known = new ConcurrentHashMap<>();

    CompiledKernels(ServerContext server) {
        this.server = server;
    }

    public void register() {
        server.notifier.buildListeners.add(this::recordBuild);
        server.lenses.add(this::lenses);
        server.commands.add(SHOW_BINARY, "Building", this::showBinary);
    }

    private void recordBuild(Document document, DriverBuild build) {
        AnalysedDocument analysed = server.session.latest(document.path());
        boolean changed = false;
        for (KernelResources facts : build.kernels()) {
            changed |= analysed != null && !facts.equals(known.put(key(analysed, facts.kernel()), facts));
        }
        if (changed) {
            server.notifier.refresh("codeLens");
        }
    }

    private static Key key(AnalysedDocument analysed, String kernel) {
        Device device = analysed.snapshot().deviceFor(analysed.main());
        return new Key(analysed.main(), kernel, device == null ? "" : device.id());
    }

    private List<Lens> lenses(AnalysedDocument analysed) {
        List<Lens> lenses = new ArrayList<>();
        for (ListedRun kernel :
                ListedRun.kernels(analysed.units(), analysed.file().path())) {
            KernelResources facts = known.get(key(analysed, kernel.name()));
            if (facts != null) {
                // Only spills call for action. The other figures are in the kernel's hover.
                KernelResources.Registers registers = facts.registers();
                long spilled = registers == null ? 0 : registers.spillStoreBytes();
                lenses.add(new Lens(
                        kernel.extent(),
                        spilled == 0 ? "" : "spills " + spilled + " bytes of registers",
                        "Show the binary of " + kernel.name(),
                        SHOW_BINARY,
                        RunTarget.of(analysed.main(), kernel.name(), server.uris)));
            }
        }
        return lenses;
    }

    /** Adds the figures to a hover that is on a kernel's name. */
    public @Nullable Hover withFacts(@Nullable Hover hover, TranslationUnit unit) {
        AnalysedDocument analysed =
                hover == null ? null : server.session.latest(hover.span().file().path());
        if (hover == null || analysed == null) {
            return hover;
        }
        for (ListedRun kernel : ListedRun.kernels(List.of(unit), analysed.file().path())) {
            KernelResources facts = known.get(key(analysed, kernel.name()));
            if (facts != null && kernel.head().equals(hover.span())) {
                String resources = String.join(", ", SpeedPhrases.resources(facts));
                Symbol function = unit.analysis().global(kernel.name());
                boolean takesLocal = function != null
                        && function.parameters().stream()
                                .anyMatch(parameter -> parameter.type().canonical() instanceof Type.Pointer pointer
                                        && pointer.space() == AddressSpace.LOCAL);
                return hover.withFact("As compiled for the chosen device: " + resources + "."
                        + (takesLocal
                                ? " Its `local` arguments take more local memory, as much as the host gives them."
                                : ""));
            }
        }
        return hover;
    }

    private SavedBinary showBinary(Invocation call) throws Failure, IOException, InterruptedException {
        Path file = call.file();
        TranslationUnit unit = unitOf(file, call.text("kernel"));
        DeviceService drivers = server.session.drivers(file);
        Duration timeout = call.snapshot().preferences(file).timeoutOrDefault();
        call.progress().report(unit.source().name(), 0, 0);
        ProgramBinary binary = ProgramBinary.of(
                drivers,
                drivers.select(List.of()).get(0),
                DriverProgram.of(unit.preprocessed(), unit.settings(), unit.files()),
                timeout);
        String ptx = binary.ptx();
        Path saved = server.presenter.reportPath(file, file.getFileName() + (ptx == null ? ".bin" : ".ptx"));
        if (ptx == null) {
            AtomicWriter.write(saved, binary::writeTo);
            server.presenter.showMessage(MessageType.Info, "this driver's binary is not text; it is saved as " + saved);
        } else {
            AtomicWriter.write(saved, ptx);
            server.presenter.open(saved, "built " + file.getFileName());
        }
        return new SavedBinary(saved.toString(), ptx);
    }

    /** A host's file may hold several programs. */
    private TranslationUnit unitOf(Path file, @Nullable String kernel)
            throws Failure, IOException, InterruptedException {
        for (TranslationUnit unit : server.session.programsOf(file)) {
            if (kernel == null || unit.analysis().global(kernel) != null) {
                return unit;
            }
        }
        throw Failure.request(file.getFileName() + " has no kernel `" + kernel + "`");
    }
}
