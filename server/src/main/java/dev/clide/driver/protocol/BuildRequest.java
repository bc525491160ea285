package dev.clide.driver.protocol;

/** Builds a program for its log, and runs nothing. */
public record BuildRequest(ProgramText program) implements Request<BuildRequest.Reply> {
    /** @param status what {@code clBuildProgram} returned */
    public record Reply(int status, String log, long nanos) {}

    @Override
    public Class<Reply> replyType() {
        return Reply.class;
    }
}
