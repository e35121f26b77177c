package dev.waybill.protocol;

/**
 * What a member of a group, and never a client, may also ask of an engine that holds part of a conversation. A unit of
 * work over several engines is prepared on all but one, decided on that one, and then settled, all under one call number.
 */
public interface BranchVerbs extends Verbs {
    /**
     * Makes the unit of work able to commit through any crash.
     *
     * @param decider the structure that knows the outcome if this conversation is lost
     */
    void prepare(int call, String decider);

    /** Commits, and remembers having done so for the prepared branches. */
    void decide(int call);

    void settle(int call, boolean commit);

    /** The limits of the member that the client is connected to, which hold wherever its verbs go. */
    void limit(Quota quota);

    /** Every branch has settled. */
    void forgetDecision(int call);

    /** The client has gone without ending the conversation. Work that was already submitted still commits. */
    void lost();
}
