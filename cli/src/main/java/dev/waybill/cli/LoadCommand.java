package dev.waybill.cli;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Verbs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "load",
        description =
                "Put the messages of a file from waybill unload, with every field. The whole file is checked first.")
final class LoadCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "QUEUE", description = "The queue's name. Letter case matters.")
    String queue = "";

    @Parameters(index = "1", paramLabel = "FILE")
    Path path = Path.of("");

    @Option(
            names = "--partial",
            description = "If the file is damaged or cut short, put the messages before that place.")
    boolean partial;

    @Option(
            names = "--skip",
            paramLabel = "N",
            description = "Pass over the first N messages, to go on after a load that stopped.")
    long skip;

    @Mixin
    final UrlOption url = new UrlOption();

    @Override
    public Integer call() throws Failure, MqException {
        if (skip < 0) throw misuse("--skip must be at least 0, not " + skip);
        long count = soundMessages();
        if (skip > count) throw new Failure("--skip " + skip + " is more than the " + count + " that " + path + " has");
        try (QueueManager queueManager = url.connect();
                Progress progress = new Progress("Loading", "", 1)) {
            PutBatch batch = new PutBatch(
                    queueManager,
                    queueManager.open(queue, Mqi.MQOO_OUTPUT | Mqi.MQOO_SET_ALL_CONTEXT | Verbs.NOT_A_MODEL),
                    Mqi.MQPMO_SET_ALL_CONTEXT);
            try (MessageFile.Reader file = new MessageFile.Reader(path)) {
                for (long n = 1; n <= count; n++) {
                    var message = Objects.requireNonNull(file.next());
                    if (n > skip) batch.add(message);
                    progress.show(n, count);
                }
                batch.commit();
            } catch (IOException | MqException e) {
                throw new Failure(
                        e.getMessage() + "; " + batch.progress() + "; go on with --skip " + (skip + batch.committed()));
            }
        }
        out().line(Failure.messages(count - skip) + " put on " + queue).flush();
        return 0;
    }

    private long soundMessages() throws Failure {
        long count = 0;
        try (MessageFile.Reader file = new MessageFile.Reader(path)) {
            while (file.next() != null) count++;
        } catch (MessageFile.Broken e) {
            String why = Failure.unreadable(path, e).getMessage();
            if (!partial) throw new Failure(why + "; nothing was put, and --partial puts those");
            warn(String.valueOf(why));
        } catch (IOException e) {
            throw Failure.unreadable(path, e);
        }
        return count;
    }
}
