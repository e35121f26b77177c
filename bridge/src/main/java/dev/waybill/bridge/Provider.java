package dev.waybill.bridge;

import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.XAConnectionFactory;
import java.io.IOException;
import java.io.StringReader;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Hashtable;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import javax.naming.Context;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import org.jspecify.annotations.Nullable;

/** The other provider: its connection factory, found by JNDI among the jars that the user gave. */
public final class Provider {
    /** Only the API and logging are shared, so that its libraries cannot clash with Waybill's. */
    private static final class Jars extends URLClassLoader {
        Jars(URL[] jars) {
            super(jars, getPlatformClassLoader());
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            return name.startsWith("jakarta.jms.") || name.startsWith("org.slf4j.")
                    ? Provider.class.getClassLoader().loadClass(name)
                    : super.loadClass(name, resolve);
        }
    }

    final ClassLoader loader;

    private final Object factory;
    private final boolean xa;
    private final @Nullable String user;
    private final @Nullable String password;

    /** Each path is a jar, or a folder of them. XA is used if it is wanted and the factory has it. */
    @SuppressWarnings("BanJNDI") // Whoever names the provider supplies its code too.
    public Provider(Path jndi, List<Path> paths, String factoryName, boolean wantsXa)
            throws IOException, BridgeException {
        Properties given = new Properties();
        try {
            given.load(new StringReader(Files.readString(jndi).replace("\uFEFF", "")));
        } catch (CharacterCodingException e) {
            throw new BridgeException(jndi + " is not UTF-8; save it as that");
        } catch (IllegalArgumentException e) {
            throw new BridgeException(jndi + " has a backslash before a u; write each backslash twice");
        }
        @SuppressWarnings("JdkObsolete") // JNDI takes nothing else.
        Hashtable<String, String> environment = new Hashtable<>();
        for (String key : given.stringPropertyNames())
            environment.put(key, given.getProperty(key).strip());
        if (!environment.containsKey(Context.INITIAL_CONTEXT_FACTORY))
            throw new BridgeException(jndi + " has no " + Context.INITIAL_CONTEXT_FACTORY
                    + "; it must be a file of JNDI properties, in UTF-8");
        user = environment.get(Context.SECURITY_PRINCIPAL);
        password = environment.get(Context.SECURITY_CREDENTIALS);
        loader = new Jars(jarsIn(paths));
        ClassLoader own = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(loader);
        try {
            factory = new InitialContext(environment).lookup(factoryName);
        } catch (NamingException | RuntimeException | LinkageError e) {
            throw new BridgeException(
                    "cannot look up " + factoryName + " by " + jndi + ": " + e + "; check --jars and --factory");
        } finally {
            Thread.currentThread().setContextClassLoader(own);
        }
        xa = factory instanceof XAConnectionFactory && (wantsXa || !(factory instanceof ConnectionFactory));
        if (!(factory instanceof ConnectionFactory) && !xa)
            throw new BridgeException(factoryName + " is a "
                    + factory.getClass().getName() + ", and not a connection factory of jakarta.jms");
    }

    public boolean hasXa() {
        return xa;
    }

    Connection connect() throws JMSException {
        if (xa && factory instanceof XAConnectionFactory both)
            return user == null ? both.createXAConnection() : both.createXAConnection(user, password);
        ConnectionFactory plain = (ConnectionFactory) factory;
        return user == null ? plain.createConnection() : plain.createConnection(user, password);
    }

    private static URL[] jarsIn(List<Path> paths) throws IOException {
        List<URL> jars = new ArrayList<>();
        for (Path path : paths) {
            try (Stream<Path> files = Files.walk(path, 1)) {
                for (Path jar : files.filter(file -> file.toString().endsWith(".jar"))
                        .sorted()
                        .toList()) jars.add(jar.toUri().toURL());
            }
        }
        return jars.toArray(URL[]::new);
    }
}
