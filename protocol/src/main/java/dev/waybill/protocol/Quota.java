package dev.waybill.protocol;

/** What a queue manager allows each conversation: its MAXHANDS, MAXMSGL and MAXUMSGS. */
public record Quota(int maxHandles, int maxLength, int maxUncommitted) {}
