package dev.samovar.format.parquet;

import dev.samovar.data.Batch;
import dev.samovar.data.Origins;
import dev.samovar.data.Schema;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Run;
import dev.samovar.format.Input;
import dev.samovar.format.Layout;
import dev.samovar.format.Slice;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Set;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/** The rows of one file. A batch ends wherever a page of any column does, so memory holds about a page of each. */
final class ParquetReading implements Rows.Producer {
    private static final int DEEPEST = 100;

    private final Input input;
    private final List<String> without;
    private final ParquetFile file;
    private final int source;
    private final List<Leaf> leaves = new ArrayList<>();
    private final Set<String> unreadable = new LinkedHashSet<>();
    private final List<Chunk> chunks = new ArrayList<>();
    private Iterator<RowGroup> groups = Collections.emptyIterator();
    private int leavesSeen;
    private long leftInGroup;
    private long rowsRead;

    ParquetReading(Input input, List<String> without, Run run) {
        this.input = input;
        this.without = without;
        this.file = run.closeLater(new ParquetFile(input));
        this.source = run.sourceNumber(input.name());
    }

    Rows rows() {
        FileMetaData footer = file.footer();
        file.close();
        Iterator<SchemaElement> elements = footer.getSchema().iterator();
        try {
            for (int left = elements.next().getNum_children(); left > 0; left--) {
                walk(elements, List.of(), 0, false);
            }
        } catch (NoSuchElementException e) {
            throw file.damaged();
        }
        if (!unreadable.isEmpty()) {
            throw file.unsupported(
                    "there are lists, maps or intervals in " + Words.list(unreadable),
                    "Leave them out:  without: [" + String.join(", ", unreadable) + "]");
        }
        if (leaves.size() > Layout.MOST_COLUMNS) {
            throw Layout.tooManyColumns(input.at(0));
        }
        groups = footer.getRow_groups().iterator();
        return new Rows(new Schema(leaves.stream().map(Leaf::field).toList()), this);
    }

    private void walk(Iterator<SchemaElement> elements, List<String> parents, int parentLevel, boolean inList) {
        SchemaElement element = elements.next();
        List<String> path = new ArrayList<>(parents);
        path.add(element.getName());
        if (path.size() > DEEPEST) {
            throw new Failure(input.at(0), "structs are nested deeper than the limit of " + DEEPEST + ".", "");
        }
        int level = parentLevel + (element.getRepetition_type() == FieldRepetitionType.REQUIRED ? 0 : 1);
        boolean repeated = inList || element.getRepetition_type() == FieldRepetitionType.REPEATED;
        for (int left = element.getNum_children(); left > 0; left--) {
            walk(elements, path, level, repeated);
        }
        if (element.getNum_children() <= 0 && element.isSetType()) {
            int index = leavesSeen++;
            String name = String.join(".", path);
            if (!without.contains(name) && !without.contains(path.get(0))) {
                if (repeated || !Leaf.isReadable(element)) {
                    unreadable.add(Words.printable(path.get(0)));
                } else {
                    leaves.add(new Leaf(name, index, level, element));
                }
            }
        }
    }

    @Override
    public Rows.@Nullable Task next() {
        while (leftInGroup <= 0) {
            if (!groups.hasNext()) {
                file.close();
                return null;
            }
            begin(groups.next());
        }
        int size = (int) Math.min(leftInGroup, Run.BATCH_ROWS);
        for (Chunk chunk : chunks) {
            size = Math.min(size, chunk.leftInPage());
        }
        List<Chunk.Slice> slices = new ArrayList<>();
        for (Chunk chunk : chunks) {
            slices.add(chunk.take(size));
        }
        long[] places = new long[size];
        long first = Origins.place(source, rowsRead + 1);
        rowsRead += size;
        leftInGroup -= size;
        return ledger -> {
            Arrays.setAll(places, row -> first + row);
            // Threads whose batches share pages each decode those that the others have not begun.
            slices.forEach(Chunk.Slice::decodeUnlessBegun);
            return Batch.read(
                    places.length, slices.stream().map(Chunk.Slice::column).toList(), places);
        };
    }

    private void begin(RowGroup group) {
        if (group.getColumnsSize() != leavesSeen) {
            throw file.damaged();
        }
        Slice slice = input.slice();
        long start =
                leavesSeen == 0 ? 0 : group.getColumns().get(0).getMeta_data().getData_page_offset();
        if (slice != null && (start < slice.from() || start >= slice.to())) {
            rowsRead += group.getNum_rows();
            return;
        }
        chunks.clear();
        for (Leaf leaf : leaves) {
            chunks.add(new Chunk(file, leaf, group.getColumns().get(leaf.index())));
        }
        leftInGroup = group.getNum_rows();
        input.reached(group.getFile_offset() + group.getTotal_compressed_size());
    }
}
