package dev.samovar.format.xml;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.xml.stream.XMLStreamConstants;
import org.jspecify.annotations.Nullable;

/** The elements that lie at one path of a document, with the outlines of those below them. */
final class Outline {
    private static final int MOST_PATHS = 5000;

    private final String path;
    private final @Nullable Outline parent;
    private final Map<String, Outline> children = new LinkedHashMap<>();
    private long count;

    /** The count of the parent when the last of these was met, which tells whether the next is its sibling. */
    private long lastOwner = -1;

    private boolean repeats;
    private boolean hasAttributes;
    private boolean hasText;

    private Outline(String path, @Nullable Outline parent) {
        this.path = path;
        this.parent = parent;
    }

    /** Reads a whole document, and returns the outline of its root. */
    static Outline of(XmlText text) {
        Outline top = new Outline("", null);
        Outline open = top;
        int paths = 0;
        int unlistedDepth = 0;
        while (text.hasNext()) {
            int event = text.next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                String name = Element.qualified(text.getPrefix(), text.getLocalName());
                Outline child = unlistedDepth > 0 ? null : open.children.get(name);
                if (child == null && paths++ < MOST_PATHS) {
                    child = new Outline(open.path + "/" + name, open);
                    open.children.put(name, child);
                }
                if (child == null) {
                    paths = MOST_PATHS;
                    unlistedDepth++;
                } else {
                    child.meet(open, text.getAttributeCount() > 0);
                    open = child;
                }
            } else if (event == XMLStreamConstants.END_ELEMENT && unlistedDepth > 0) {
                unlistedDepth--;
            } else if (event == XMLStreamConstants.END_ELEMENT) {
                open = Objects.requireNonNull(open.parent);
            } else if (!open.hasText && (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA)) {
                open.hasText = !text.isWhiteSpace();
            }
        }
        return top.children.values().iterator().next();
    }

    private void meet(Outline owner, boolean attributes) {
        repeats |= lastOwner == owner.count;
        lastOwner = owner.count;
        hasAttributes |= attributes;
        count++;
    }

    /** Whether these elements hold more than a text. */
    private boolean isGroup() {
        return !children.isEmpty() || (hasAttributes && !hasText);
    }

    /** The paths that could be the records: the outermost groups that repeat, or else the only group. */
    List<String> candidates() {
        List<String> lists = new ArrayList<>();
        addLists(lists);
        if (!lists.isEmpty()) {
            return lists;
        }
        Outline only = this;
        while (only.children.size() == 1 && !only.repeats) {
            Outline child = only.children.values().iterator().next();
            if (!child.isGroup() && !child.repeats) {
                break;
            }
            only = child;
        }
        return List.of(only.equals(this) && children.isEmpty() && !hasText ? path + "/*" : only.path);
    }

    /** The path of the only list of groups, if that is all that the root holds. */
    @Nullable
    String onlyList() {
        List<String> lists = new ArrayList<>();
        addLists(lists);
        return lists.size() == 1 && holdsOnly(lists.get(0)) ? lists.get(0) : null;
    }

    private void addLists(List<String> lists) {
        for (Outline child : children.values()) {
            if (child.repeats && child.isGroup()) {
                lists.add(child.path);
            } else {
                child.addLists(lists);
            }
        }
    }

    /** Whether the records at a path are all that the root holds. */
    boolean holdsOnly(String records) {
        return children.isEmpty()
                || path.equals(records)
                || (children.size() == 1 && children.values().iterator().next().holdsOnly(records));
    }

    /** The paths of all groups and lists, outermost first. An only child may be a list of one. */
    List<String> groups() {
        List<Outline> groups = new ArrayList<>(List.of(this));
        for (int next = 0; next < groups.size(); next++) {
            Collection<Outline> below = groups.get(next).children.values();
            below.stream()
                    .filter(child -> child.isGroup() || child.repeats || below.size() == 1)
                    .forEach(groups::add);
        }
        return groups.stream().map(group -> group.path).toList();
    }
}
