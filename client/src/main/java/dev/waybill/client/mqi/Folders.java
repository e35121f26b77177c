package dev.waybill.client.mqi;

import dev.waybill.client.MqException;
import dev.waybill.protocol.Reason;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A message's properties, each named by its folder and its path there, and the MQRFH2 folders that hold none. */
final class Folders {
    static final String USR = "usr.";

    private static final List<String> OF_PROPERTIES = List.of("mcd", "jms", "usr", "mqext", "mqps");

    final Map<String, @Nullable Object> properties = new LinkedHashMap<>();

    /** As they were written. */
    final List<String> others = new ArrayList<>();

    static boolean isInAFolder(String name) {
        return OF_PROPERTIES.stream().anyMatch(folder -> name.startsWith(folder + "."));
    }

    void add(String folder) throws MqException {
        if (!OF_PROPERTIES.contains(ElementReader.rootOf(folder))) {
            others.add(folder);
            return;
        }
        Element root = ElementReader.parse(folder);
        if (!root.text().isBlank())
            throw new MqException(
                    Reason.RFH_ERROR.because("the folder <" + root.name() + "> holds text, where it needs elements"));
        addChildren(root.name(), root);
    }

    boolean isEmpty() {
        return properties.isEmpty() && others.isEmpty();
    }

    List<String> texts() {
        List<String> texts = new ArrayList<>();
        for (String folder : OF_PROPERTIES) {
            StringBuilder text = new StringBuilder();
            properties.forEach((name, value) -> {
                if (name.startsWith(folder + ".")) Element.write(text, name.substring(folder.length() + 1), "", value);
            });
            if (!text.isEmpty()) texts.add("<" + folder + ">" + text + "</" + folder + ">");
        }
        texts.addAll(others);
        return texts;
    }

    private void addChildren(String path, Element parent) throws MqException {
        for (Element child : parent.children()) {
            String name = path + "." + child.name();
            if (!child.children().isEmpty()) addChildren(name, child);
            else if (properties.containsKey(name))
                throw new MqException(Reason.RFH_ERROR.because("the property " + name + " is given twice"));
            else properties.put(name, child.value());
        }
    }
}
