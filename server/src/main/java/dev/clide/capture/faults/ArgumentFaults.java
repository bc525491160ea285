package dev.clide.capture.faults;

import static dev.clide.language.semantics.type.StructLayout.bytes;
import static dev.clide.source.DiagnosticCode.ARGUMENT_COUNT;
import static dev.clide.source.DiagnosticCode.ARGUMENT_KIND;
import static dev.clide.source.DiagnosticCode.ARGUMENT_SIZE;
import static dev.clide.source.DiagnosticCode.UNSET_ARGUMENT;

import dev.clide.capture.recording.FailedCall;
import dev.clide.capture.recording.HostArgument;
import dev.clide.capture.recording.HostKernel;
import dev.clide.capture.recording.LaunchCall;
import dev.clide.capture.recording.Recording;
import dev.clide.language.semantics.type.ImageFormat;
import dev.clide.language.semantics.type.Layout;
import dev.clide.language.semantics.type.Type;
import dev.clide.run.planning.KernelSignature.Kind;
import dev.clide.run.planning.KernelSignature.Parameter;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Arguments that are missing, or are not the kind of thing that their parameter takes. */
final class ArgumentFaults {
    private static final int HANDLE_BYTES = 8;
    private static final int CL_MEM_OBJECT_BUFFER = 0x10F0;

    private ArgumentFaults() {}

    /** Of an argument that the driver accepted. */
    static Optional<HostFault> of(KernelDefinition kernel, int index, HostArgument argument) {
        Parameter parameter = kernel.parameters().get(index);
        Kind kind = parameter.kind();
        if (kind == Kind.UNSUPPORTED || parameter.type().canonical() instanceof Type.Unknown) {
            return Optional.empty();
        }
        if (argument instanceof HostArgument.Value value) {
            return ofBytes(kernel, parameter, value.size(), value.bytes());
        }
        if (argument instanceof HostArgument.SizeOnly only) {
            return ofNull(kernel, parameter, only.size());
        }
        if (argument instanceof HostArgument.Image image) {
            return ofMemory(kernel, parameter, image.type());
        }
        if (argument instanceof HostArgument.Buffer) {
            return ofMemory(kernel, parameter, CL_MEM_OBJECT_BUFFER);
        }
        if (argument instanceof HostArgument.Sampler) {
            return kind == Kind.SAMPLER ? Optional.empty() : wrongKind(kernel, parameter, "a sampler");
        }
        if (argument == HostArgument.Absent.RELEASED) {
            return Optional.of(kernel.fault(
                    parameter,
                    UNSET_ARGUMENT,
                    "the host released `" + parameter.name() + "` before it launched `" + kernel.name()
                            + "`\na kernel does not retain its arguments, so keep it until the launch is enqueued"));
        }
        return Optional.empty();
    }

    /** Of a call that sets an argument. */
    static Optional<HostFault> ofRefused(KernelDefinition kernel, FailedCall.OfArgument set, FailedCall call) {
        int count = kernel.parameters().size();
        if (set.index() >= count) {
            return Optional.of(new HostFault(ARGUMENT_COUNT.at(
                    kernel.span(),
                    "`" + kernel.name() + "` has " + count + (count == 1 ? " parameter" : " parameters")
                            + ", and the host set argument " + set.index() + "\narguments count from 0")));
        }
        Parameter parameter = kernel.parameters().get((int) set.index());
        HostArgument.Value value = set.value();
        if (parameter.kind() == Kind.UNSUPPORTED) {
            return Optional.empty();
        }
        if (!call.function().equals("clSetKernelArg")) {
            return parameter.kind() == Kind.BUFFER ? Optional.empty() : wrongKind(kernel, parameter, "an SVM pointer");
        }
        if (value == null) {
            return ofNull(kernel, parameter, set.size());
        }
        if (set.memoryType() == 0) {
            return ofBytes(kernel, parameter, set.size(), value.bytes());
        }
        if (!parameter.takesMemory()) {
            return wrongKind(kernel, parameter, "a memory object");
        }
        return set.size() == HANDLE_BYTES
                ? ofMemory(kernel, parameter, set.memoryType())
                : Optional.of(kernel.fault(
                        parameter,
                        ARGUMENT_SIZE,
                        "`" + parameter.name() + "` takes a `cl_mem` of 8 bytes, and the host passed " + set.size()
                                + "\nthe size is `sizeof(cl_mem)`, and not that of the contents"));
    }

    /** Of a launch. An argument that the driver refused is not said to be unset as well. */
    static List<HostFault> ofRefused(KernelDefinition kernel, LaunchCall launch, Recording recording) {
        List<HostFault> faults = new ArrayList<>();
        for (int index = 0; index < launch.arguments().size(); index++) {
            Parameter parameter = kernel.parameters().get(index);
            HostArgument argument = launch.arguments().get(index);
            if (argument != HostArgument.Absent.UNSET) {
                of(kernel, index, argument)
                        .filter(fault -> fault.diagnostic().isError())
                        .ifPresent(faults::add);
            } else if (!wasRefused(launch.kernel(), index, recording)) {
                faults.add(kernel.fault(
                        parameter,
                        UNSET_ARGUMENT,
                        "the host launched `" + kernel.name() + "` without setting `" + parameter.name()
                                + "`\nset argument " + index + " on the `cl_kernel` that is launched"));
            }
        }
        return faults;
    }

    static boolean wasRefused(HostKernel kernel, int index, Recording recording) {
        return recording.failedCalls().stream()
                .anyMatch(call -> call.detail() instanceof FailedCall.OfArgument set
                        && set.index() == index
                        && set.kernel().equals(kernel));
    }

    private static Optional<HostFault> ofMemory(KernelDefinition kernel, Parameter parameter, int type) {
        if (type == CL_MEM_OBJECT_BUFFER) {
            return parameter.kind() == Kind.BUFFER ? Optional.empty() : wrongKind(kernel, parameter, "a buffer");
        }
        String image = Stream.of(ImageFormat.Kind.values())
                .filter(kind -> kind.code == type)
                .map(kind -> kind.name().toLowerCase(Locale.ROOT) + "_t")
                .findFirst()
                .orElse(null);
        if (image == null) {
            return wrongKind(kernel, parameter, "a pipe");
        }
        boolean fits = parameter.type().canonical() instanceof Type.Image declared
                && declared.name().replaceAll("_(depth|msaa)", "").equals(image);
        return fits ? Optional.empty() : wrongKind(kernel, parameter, "an `" + image + "`");
    }

    private static Optional<HostFault> ofBytes(
            KernelDefinition kernel, Parameter parameter, long size, ByteBuffer bytes) {
        if (parameter.kind() == Kind.VALUE) {
            return ValueFaults.of(kernel, parameter, size, bytes);
        }
        boolean isNull = size == HANDLE_BYTES && bytes.remaining() == HANDLE_BYTES && bytes.getLong(0) == 0;
        if (isNull) {
            return parameter.kind() == Kind.BUFFER ? Optional.empty() : wrongKind(kernel, parameter, "a null handle");
        }
        if (size != HANDLE_BYTES || parameter.kind() == Kind.LOCAL) {
            return wrongKind(kernel, parameter, "a value of " + bytes(size));
        }
        // An extension's function, which is not recorded, may have made the object.
        return wrongKind(kernel, parameter, "8 bytes that are no living object that clide saw made")
                .map(HostFault::asWarning);
    }

    private static Optional<HostFault> ofNull(KernelDefinition kernel, Parameter parameter, long size) {
        if (parameter.kind() == Kind.LOCAL) {
            return size > 0
                    ? Optional.empty()
                    : Optional.of(kernel.fault(
                            parameter,
                            ARGUMENT_SIZE,
                            "`" + parameter.name() + "` takes local memory, and the host asked for 0 bytes"
                                    + "\nask for at least one element, even if the kernel uses none"));
        }
        return parameter.kind() == Kind.BUFFER && size == HANDLE_BYTES
                ? Optional.empty()
                : wrongKind(kernel, parameter, "a size with no value, as for local memory");
    }

    private static Optional<HostFault> wrongKind(KernelDefinition kernel, Parameter parameter, String passed) {
        Layout layout = Layout.of(parameter.type());
        String remedy =
                switch (parameter.kind()) {
                    case VALUE -> "pass the address of a value" + (layout == null ? "" : " of " + bytes(layout.size()));
                    case BUFFER -> "pass the address of a buffer's `cl_mem`";
                    case LOCAL -> "pass the size in bytes, and a null value";
                    case IMAGE -> "pass the address of the `cl_mem` of such an image";
                    case SAMPLER, UNSUPPORTED -> "pass the address of a `cl_sampler`";
                };
        return Optional.of(kernel.fault(
                parameter,
                ARGUMENT_KIND,
                ValueFaults.declared(parameter) + ", and the host passed " + passed + "\n" + remedy + " as argument "
                        + kernel.parameters().indexOf(parameter)));
    }
}
