package dev.samovar.format.xml;

import static javax.xml.stream.XMLStreamConstants.ATTRIBUTE;
import static javax.xml.stream.XMLStreamConstants.CDATA;
import static javax.xml.stream.XMLStreamConstants.CHARACTERS;
import static javax.xml.stream.XMLStreamConstants.END_DOCUMENT;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_DOCUMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import dev.samovar.data.Batch;
import dev.samovar.data.ColumnBuilder;
import dev.samovar.data.Origins;
import dev.samovar.flow.Rows;
import dev.samovar.format.document.Documents;
import dev.samovar.format.document.Records;
import dev.samovar.format.xml.XmlEventsSource.Part;
import dev.samovar.problem.Failure;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import javax.xml.stream.Location;
import org.jspecify.annotations.Nullable;

/** One pass over a document, which makes the rows of {@link XmlEventsSource}. */
final class XmlEvents implements Rows.Producer {
    private static final int BATCH_CHARACTERS = 1 << 20;

    private final XmlText document;
    private final int source;
    private final List<Part> parts;
    private final boolean strip;
    private final StringBuilder text = new StringBuilder();
    private Level level = new Level(null, 0, 0, "", "");
    private Location location;
    private long elements;
    private long number;
    private long characters;
    private List<ColumnBuilder> columns = List.of();
    private LongStream.Builder places = LongStream.builder();

    /** An element that is open, or the document. */
    private record Level(@Nullable Level parent, long id, long depth, String name, String path) {}

    XmlEvents(XmlFile file, List<Part> parts, boolean strip) {
        this.document = file.open();
        this.source = file.sourceNumber();
        this.parts = parts;
        this.strip = strip;
        this.location = document.getLocation();
    }

    @Override
    public Rows.@Nullable Task next() {
        if (!document.hasNext()) {
            return null;
        }
        int size = Records.perBatch(parts.size());
        columns =
                parts.stream().map(part -> ColumnBuilder.of(part.type(), size)).toList();
        places = LongStream.builder();
        characters = 0;
        long full = number + size;
        if (number == 0) {
            add(START_DOCUMENT, "START_DOCUMENT", null, null);
        }
        while (number < full && characters < BATCH_CHARACTERS && document.hasNext()) {
            take(document.next());
        }
        long[] origins = places.build().toArray();
        return Rows.ready(Batch.read(
                origins.length, columns.stream().map(ColumnBuilder::build).toList(), origins));
    }

    private void take(int event) {
        if (event == CHARACTERS || event == CDATA) {
            // The parser hands a text over in pieces.
            location = text.isEmpty() ? document.getLocation() : location;
            if (text.append(document.getText()).length() > Documents.LONGEST_RECORD) {
                throw new Failure(document.place(), "a text is longer than the limit of 16 MiB.", "");
            }
        } else if (event == START_ELEMENT) {
            endText();
            String name = document.getLocalName();
            level = new Level(level, ++elements, level.depth() + 1, name, level.path() + "/" + name);
            add(event, "START_ELEMENT", name, null);
            for (int i = 0; i < document.getAttributeCount(); i++) {
                add(ATTRIBUTE, "ATTRIBUTE", document.getAttributeLocalName(i), document.getAttributeValue(i));
            }
        } else if (event == END_ELEMENT) {
            endText();
            add(event, "END_ELEMENT", level.name(), null);
            level = Objects.requireNonNull(level.parent());
        } else if (event == END_DOCUMENT) {
            endText();
            add(event, "END_DOCUMENT", null, null);
        }
    }

    private void endText() {
        String value = strip ? text.toString().strip() : text.toString();
        if (!value.isEmpty()) {
            add(CHARACTERS, "CHARACTERS", level.name(), value);
        }
        text.setLength(0);
        location = document.getLocation();
    }

    private void add(int code, String event, @Nullable String name, @Nullable String value) {
        number++;
        characters += level.path().length() + (value == null ? 0 : value.length());
        places.add(Origins.place(source, Math.max(1, location.getLineNumber())));
        Level parent = level.parent();
        for (int i = 0; i < parts.size(); i++) {
            Object cell = switch (parts.get(i)) {
                case NUMBER -> number;
                case CODE -> (long) code;
                case EVENT -> event;
                case LINE -> (long) location.getLineNumber();
                case COLUMN -> (long) location.getColumnNumber();
                case ID -> level.id();
                case PARENT -> parent == null ? null : parent.id();
                case LEVEL -> level.depth();
                case PATH -> level.path();
                case PARENT_PATH -> parent == null ? null : parent.path();
                case NAME -> name;
                case VALUE -> value;
            };
            columns.get(i).add(cell);
        }
    }
}
