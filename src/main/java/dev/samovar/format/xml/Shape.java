package dev.samovar.format.xml;

import dev.samovar.format.Layout;
import dev.samovar.format.document.Documents;
import dev.samovar.format.document.Records;
import dev.samovar.problem.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** The columns of records that have no {@code fields}: one for each attribute and each text that any record has. */
final class Shape {
    private final Slot root = new Slot("");
    private final List<Slot> columns = new ArrayList<>();
    private final Place file;
    private int slots;

    /** A place within a record. An element that repeats has one for each time. */
    private static final class Slot {
        private final String name;
        private final Map<String, Slot> attributes = new HashMap<>();
        private final Map<String, List<Slot>> children = new HashMap<>();
        private String ownName;
        private boolean listed;
        private boolean valued;
        private int column = -1;

        Slot(String name) {
            this.name = name;
            this.ownName = name;
        }
    }

    Shape(Place file) {
        this.file = file;
    }

    void learn(Element record) {
        root.ownName = XmlNames.decode(record.name());
        visit(record, root, (slot, value) -> {
            slot.valued |= !value.isBlank();
            if (!slot.listed) {
                slot.listed = true;
                columns.add(slot);
            }
        });
    }

    /** Ends the learning. An element that is a group in some records and empty in the others needs no column. */
    List<String> settle() {
        List<String> names = new ArrayList<>();
        for (Slot slot : columns) {
            if (slot.valued || (slot.children.isEmpty() && slot.attributes.isEmpty())) {
                slot.column = names.size();
                names.add(slot.ownName);
            }
        }
        if (names.size() > Layout.MOST_COLUMNS) {
            throw Documents.tooWide(file);
        }
        return Documents.distinct(names);
    }

    /** Sets the cells of a record that was learnt. */
    void fill(Element record, Records records) {
        visit(record, root, (slot, value) -> {
            if (slot.column >= 0) {
                records.set(slot.column, value);
            }
        });
    }

    private void visit(Element element, Slot slot, BiConsumer<Slot, String> visitor) {
        for (int i = 0; i < element.attributeCount(); i++) {
            String name = element.attributeName(i);
            if (!name.equals("xsi:nil")) {
                visitor.accept(
                        slot.attributes.computeIfAbsent(name, key -> below(slot, key, 0)), element.attributeValue(i));
            }
        }
        if (element.isText() && (element.children().isEmpty() || !slot.equals(root))) {
            visitor.accept(slot, element.value());
            return;
        }
        if (element.isText()) {
            visitor.accept(slot, element.ownText());
        }
        Map<String, Integer> counts = new HashMap<>();
        for (Element child : element.children()) {
            int earlier = counts.merge(child.name(), 1, Integer::sum) - 1;
            List<Slot> places = slot.children.computeIfAbsent(child.name(), key -> new ArrayList<>());
            if (earlier == places.size()) {
                places.add(below(slot, child.name(), earlier));
            }
            visit(child, places.get(earlier), visitor);
        }
    }

    private Slot below(Slot owner, String name, int earlier) {
        if (++slots > 4 * Layout.MOST_COLUMNS) {
            throw Documents.tooWide(file);
        }
        String own = XmlNames.decode(name) + (earlier == 0 ? "" : "_" + (earlier + 1));
        return new Slot(owner.name.isEmpty() ? own : owner.name + "." + own);
    }
}
