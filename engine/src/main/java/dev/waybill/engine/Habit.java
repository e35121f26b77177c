package dev.waybill.engine;

import java.util.Locale;

/** The advisor's rules: what an application does that wastes work, and what to do instead. */
public enum Habit {
    IDLE_CONNECT(
            "connections did no work",
            "Each costs a socket and a sign-in",
            "Connect once and stay connected. For a health check, keep one connection and inquire"),
    CONNECT_PER_MESSAGE(
            "connections each moved just one or two messages",
            "A connection costs more than several messages",
            "Keep the connection, or pool it, as Spring's CachingConnectionFactory does"),
    OPEN_PER_MESSAGE(
            "handles were each opened for one message",
            "Each message takes three verbs, and none is read ahead",
            "Keep the producer, consumer or handle, or put with MQPUT1"),
    POLLING(
            "gets in a row found nothing, having waited under half a second",
            "Each is a round trip, and a message waits for the next",
            "Get with a wait of some seconds, or use a listener. A message ends the wait at once"),
    BUFFER_TOO_SMALL(
            "gets failed with 2080",
            "Each message is fetched twice",
            "Keep a buffer as long as the usual message, and do not shrink it after a get"),
    SCANNING_SELECTOR(
            "gets had to scan for a selector that no index serves",
            "A get takes longer the deeper the queue is",
            "Compare a bare property with a literal. waybill explain shows a selector's plan"),
    CONSUMER_SKEW(
            "messages went to one other consumer, which took four in five or more of all",
            "This consumer adds little, and the queue will back up if the other stops",
            "A message goes to whoever has waited longest, so this one is seldom waiting. waybill trace shows where its time goes"),
    LONG_UNIT_OF_WORK(
            "of its units of work stayed open for over 10 s",
            "Nobody else can have their messages meanwhile",
            "Commit before waiting for anything slow, the next message too"),
    POISON_LOOP(
            "gets were of a message that had been backed out three times or more",
            "The consumer does no other work meanwhile",
            "Give the queue a BOTHRESH and a BOQNAME, and the queue manager will move the message");

    /** It follows a number. */
    public final String evidence;

    public final String cost;
    public final String fix;

    Habit(String evidence, String cost, String fix) {
        this.evidence = evidence;
        this.cost = cost;
        this.fix = fix;
    }

    public String rule() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
