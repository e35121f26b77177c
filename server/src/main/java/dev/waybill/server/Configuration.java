package dev.waybill.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.admin.QmIni;
import dev.waybill.store.StoreSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Reads qm.ini for a start. */
final class Configuration {
    private Configuration() {}

    static QmIni read(@Nullable Path file) throws StartException {
        if (file == null) return QmIni.NONE;
        QmIni ini;
        try {
            ini = QmIni.parse(new String(Files.readAllBytes(file), UTF_8));
        } catch (IOException e) {
            throw new StartException("cannot read " + file, e, "check --config");
        }
        for (String mistake : ini.mistakes())
            LoggerFactory.getLogger(Configuration.class).warn("{} {}", file, mistake);
        if (!ini.refusals().isEmpty()) throw new StartException(file + ": " + String.join("; ", ini.refusals()));
        return ini;
    }

    static StoreSettings storeSettings(QmIni ini, long heapBytes) {
        StoreSettings usual = StoreSettings.ofHeap(heapBytes);
        int fileBytes = ini.logFileBytes(usual.logFileBytes());
        return usual.withLog(fileBytes, ini.activeLogBytes(fileBytes, usual.activeLogBytes()), ini.keepsLog());
    }
}
