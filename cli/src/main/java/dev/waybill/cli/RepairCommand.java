package dev.waybill.cli;

import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Message;
import dev.waybill.server.FolderRepair;
import dev.waybill.server.StartException;
import dev.waybill.store.Casualty;
import dev.waybill.store.DiskFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "repair",
        description =
                "Test every checksum of a stopped queue manager, say which messages are damaged, set them aside and keep the rest.")
final class RepairCommand extends Subcommand {
    @Mixin
    final DataOption data = new DataOption();

    @Option(names = "--check", description = "Only report. The exit code is 1 if there is damage.")
    boolean check;

    @Option(
            names = "--refill",
            description =
                    "For a member of a group, set its copy of the shared queues aside even if no damage is found there.")
    boolean refill;

    @Override
    public Integer call() throws Failure, IOException, StartException {
        if (check && refill) throw misuse("--check and --refill exclude each other");
        try (FolderRepair repair = FolderRepair.examine(data.folder())) {
            if (refill && !repair.isMember())
                throw new Failure(data.folder() + " does not belong to a member of a group");
            List<String> report = new ArrayList<>(
                    repair.casualties().stream().map(RepairCommand::described).toList());
            report.addAll(repair.sharedFindings());
            for (String line : report) out().line(line);
            if (report.isEmpty()) out().line("No damage was found in " + data.folder());
            else if (check)
                out().line("Nothing was changed. Without --check, this sets the damage aside and keeps the rest");
            out().flush();
            if (check || (report.isEmpty() && !refill)) return report.isEmpty() ? 0 : 1;
            mend(repair, report);
        }
        return 0;
    }

    private void mend(FolderRepair repair, List<String> report) throws Failure, IOException {
        Path aside = repair.setAside();
        // Synced, since after the repair nothing else says what was lost.
        Files.write(aside.resolve("report.txt"), report, StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
        new DiskFolder(aside).sync();
        var sound =
                repair.casualties().stream().filter(Casualty::intact).collect(Collectors.groupingBy(Casualty::queue));
        for (var queue : sound.entrySet()) {
            Path path = aside.resolve("queue-" + queue.getKey().replace('/', '&') + ".messages");
            try (MessageFile.Writer file = new MessageFile.Writer(path)) {
                for (Casualty casualty : queue.getValue())
                    if (casualty.message() != null) file.add(asPut(casualty.message()));
                file.finish();
            }
            out().line("Sound messages are in " + path + ", for waybill load");
        }
        if (!repair.casualties().isEmpty()) repair.mendOwn();
        if (refill || !repair.sharedFindings().isEmpty()) {
            repair.giveUpShared(aside);
            out().line("At its next start this member takes the shared queues from the others");
        }
        out().line("Repaired. What was set aside is in " + aside).flush();
    }

    private static Message asPut(Message stored) {
        long now = System.currentTimeMillis();
        long left = stored.lifetimeMillis() < 0 ? stored.lifetimeMillis() : Math.max(1, stored.expiresAtMillis() - now);
        return new Delivery(stored, 0, false, left, 0).again().build();
    }

    private static String described(Casualty casualty) {
        Message message = casualty.message();
        String which = message == null
                ? ""
                : "MsgId " + HexFormat.of().formatHex(message.msgId()) + ", put at "
                        + Instant.ofEpochMilli(message.putTimeMillis()) + ": ";
        return (casualty.queue().isEmpty() ? "" : casualty.queue() + ": ") + which + casualty.finding();
    }
}
