package dev.waybill.tests.soak;

import com.sun.management.UnixOperatingSystemMXBean;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import java.io.File;
import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import javax.management.MBeanServerConnection;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** Reads, from outside, what a queue manager's process holds. */
final class Gauges implements AutoCloseable {
    enum Gauge {
        HEAP_KIB(1024),
        DIRECT_KIB(1024),
        THREADS(2),
        FILE_HANDLES(4),
        DISK_MIB(32);

        /** How far its lowest reading may rise and still be flat. */
        final long slack;

        Gauge(long slack) {
            this.slack = slack;
        }
    }

    private final JMXConnector connector;
    private final Path data;

    @SuppressWarnings("BanJNDI") // The address is that of the test's own child process.
    Gauges(long pid, Path data) throws IOException, AttachNotSupportedException {
        this.data = data;
        VirtualMachine process = VirtualMachine.attach(Long.toString(pid));
        try {
            connector = JMXConnectorFactory.connect(new JMXServiceURL(process.startLocalManagementAgent()));
        } finally {
            process.detach();
        }
    }

    /** Collects the garbage first. */
    Map<Gauge, Long> read() throws IOException {
        MBeanServerConnection beans = connector.getMBeanServerConnection();
        Map<Gauge, Long> reading = new EnumMap<>(Gauge.class);
        MemoryMXBean memory = ManagementFactory.getPlatformMXBean(beans, MemoryMXBean.class);
        memory.gc();
        reading.put(Gauge.HEAP_KIB, memory.getHeapMemoryUsage().getUsed() >> 10);
        reading.put(
                Gauge.DIRECT_KIB,
                ManagementFactory.getPlatformMXBeans(beans, BufferPoolMXBean.class).stream()
                                .mapToLong(BufferPoolMXBean::getMemoryUsed)
                                .sum()
                        >> 10);
        reading.put(Gauge.THREADS, (long)
                ManagementFactory.getPlatformMXBean(beans, ThreadMXBean.class).getThreadCount());
        reading.put(
                Gauge.FILE_HANDLES,
                ManagementFactory.getPlatformMXBean(beans, UnixOperatingSystemMXBean.class)
                        .getOpenFileDescriptorCount());
        reading.put(Gauge.DISK_MIB, bytesIn(data.toFile()) >> 20);
        return reading;
    }

    @Override
    public void close() throws IOException {
        connector.close();
    }

    /** A file that is deleted meanwhile counts as empty. */
    private static long bytesIn(File file) {
        File[] children = file.listFiles();
        if (children == null) return file.length();
        long bytes = 0;
        for (File child : children) bytes += bytesIn(child);
        return bytes;
    }
}
