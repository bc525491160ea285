package dev.clide.capture.replay;

import dev.clide.capture.recording.HostArgument;
import dev.clide.capture.recording.HostMemory;
import dev.clide.capture.recording.MemorySnapshot;
import dev.clide.language.semantics.type.ImageFormat;
import dev.clide.run.data.BufferShape;
import dev.clide.run.data.ElementLayout;
import dev.clide.run.spec.ArgumentSpec;
import dev.clide.run.spec.ContentsSpec;
import dev.clide.run.spec.OutputSpec;
import dev.clide.run.spec.SpecTables;
import dev.clide.toml.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One buffer or image of a run: all the host's memory that some arguments have in common.
 *
 * @param users by where their memory starts
 * @param type what the run has to name as the element, where the parameters do not give it
 * @param image null for a buffer
 */
record RunMemory(
        List<PassedMemory> users,
        ElementLayout element,
        @Nullable String type,
        BufferShape shape,
        @Nullable ImageFormat image) {
    static List<RunMemory> of(List<PassedMemory> arguments) throws NotReplayable {
        List<List<PassedMemory>> groups = new ArrayList<>();
        for (PassedMemory next : arguments.stream()
                .sorted(Comparator.comparingLong(
                        (PassedMemory each) -> each.memory().start()))
                .toList()) {
            groups.stream()
                    .filter(group -> group.stream().anyMatch(next::isAliasOf))
                    .findFirst()
                    .ifPresentOrElse(group -> group.add(next), () -> groups.add(new ArrayList<>(List.of(next))));
        }
        List<RunMemory> memories = new ArrayList<>();
        for (List<PassedMemory> users : groups) {
            memories.add(
                    users.get(0).argument() instanceof HostArgument.Image image ? image(users, image) : buffer(users));
        }
        return memories;
    }

    private static RunMemory buffer(List<PassedMemory> users) {
        long start = users.get(0).memory().start();
        long end = users.stream().mapToLong(PassedMemory::end).max().orElseThrow();
        BufferElement chosen = BufferElement.of(users, start);
        return new RunMemory(
                users,
                chosen.layout(),
                chosen.isDeclared() ? null : chosen.layout().name(),
                BufferShape.flat((end - start) / chosen.layout().size()),
                null);
    }

    private static RunMemory image(List<PassedMemory> users, HostArgument.Image image) throws NotReplayable {
        String name = users.get(0).key();
        ImageFormat format = new ImageFormat(
                withCode(ImageFormat.Kind.values(), kind -> kind.code, image.type(), name, "kind"),
                withCode(ImageFormat.Order.values(), order -> order.code, image.channelOrder(), name, "channel order"),
                withCode(ImageFormat.Channel.values(), type -> type.code, image.channelType(), name, "channel type"));
        BufferShape shape = new BufferShape(image.extent(), format.order().toString());
        if (shape.length() * ElementLayout.pixel(format).size()
                != image.memory().size()) {
            throw new NotReplayable(
                    "the driver lays out the " + format + " pixels of `" + name + "` in a way of its own");
        }
        return new RunMemory(
                users, ElementLayout.pixel(format), format.channel().name(), shape, format);
    }

    private static <E> E withCode(E[] known, ToIntFunction<E> code, int wanted, String name, String what)
            throws NotReplayable {
        return Stream.of(known)
                .filter(each -> code.applyAsInt(each) == wanted)
                .findFirst()
                .orElseThrow(() -> new NotReplayable("a run cannot make the image `" + name + "`, whose " + what
                        + " is 0x" + Integer.toHexString(wanted)));
    }

    /** That of a parameter that points at its start, so that the indexes in reports are the kernel's. */
    String name() {
        return users.stream()
                .min(Comparator.comparingLong(PassedMemory::start).thenComparing(user -> !user.isWritten()))
                .orElseThrow()
                .key();
    }

    /** Whether it has to be declared under {@code buffers}, and cannot be written in place. */
    boolean isShared() {
        return users.size() > 1 || offsetOf(users.get(0)) != 0;
    }

    private long offsetOf(PassedMemory user) {
        return (user.start() - users.get(0).memory().start()) / element.size();
    }

    /** How an argument refers to it, where it is shared. */
    Value referenceFor(PassedMemory user) {
        long offset = offsetOf(user);
        long length = (user.end() - user.start()) / element.size();
        return length == shape.length()
                ? SpecTables.write(new ArgumentSpec.Shared(Value.of(name()), OutputSpec.NONE))
                : SpecTables.write(new ArgumentSpec.Part(Value.of(name()), Value.of(offset), Value.of(length)));
    }

    /** Whether the kernel has code that may write it. */
    boolean isWritten() {
        return users.stream().anyMatch(PassedMemory::isWritten);
    }

    boolean overlaps(RunMemory other) {
        return users.stream()
                .anyMatch(own ->
                        other.users.stream().anyMatch(each -> own.memory().overlaps(each.memory())));
    }

    /** Whether the host passed different objects for it. OpenCL leaves a write to one of those undefined. */
    boolean hasOverlappingSubBuffers() {
        HostMemory first = users.get(0).memory();
        return users.stream()
                .map(PassedMemory::memory)
                .anyMatch(each -> each.start() != first.start() || each.size() != first.size());
    }

    HostContents before() {
        return contents(HostMemory::before);
    }

    HostContents after() {
        return contents(HostMemory::after);
    }

    private HostContents contents(Function<HostMemory, @Nullable MemorySnapshot> moment) {
        List<MemorySnapshot> pieces = new ArrayList<>();
        long reached = users.get(0).memory().start();
        for (PassedMemory user : users) {
            MemorySnapshot whole = Objects.requireNonNull(moment.apply(user.memory()));
            long known = reached - user.memory().start();
            if (user.end() > reached) {
                pieces.add(new MemorySnapshot(whole.file(), whole.offset() + known, whole.size() - known));
                reached = user.end();
            }
        }
        return new HostContents(pieces, element);
    }

    /** The host's promise not to write is passed on only where the kernel keeps it, since a broken one is reported anyway. */
    ArgumentSpec.Memory spec(ContentsSpec contents, OutputSpec output) {
        Value.Text named = type == null ? null : Value.of(type);
        if (image != null) {
            return new ArgumentSpec.Image(
                    Value.numbers(Value.NOWHERE, shape.size()), Value.of(shape.order()), named, null, contents, output);
        }
        boolean isReadOnly = !isWritten()
                && output.expect() == null
                && users.stream().allMatch(user -> user.memory().isReadOnly());
        return new ArgumentSpec.Buffer(
                Value.of(shape.length()),
                null,
                named,
                isReadOnly ? Value.of("read") : null,
                users.stream().anyMatch(user -> user.argument() instanceof HostArgument.Svm),
                contents,
                output);
    }
}
