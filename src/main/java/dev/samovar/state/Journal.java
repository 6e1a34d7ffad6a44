package dev.samovar.state;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * A file of records that is only added to, and is locked for as long as its owner lives. A record is a list of texts,
 * stored as its length, its checksum and its bytes; so whatever a crash has torn off the end is seen as never written.
 */
public final class Journal implements AutoCloseable {
    /** Closing a second channel to a file would drop this process's lock on it. */
    private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

    private static final String ENDING = ".journal";

    private final Path path;
    private final FileChannel file;

    private Journal(Path path, FileChannel file) {
        this.path = path;
        this.file = file;
    }

    public static Journal create(Path folder, String name) throws IOException {
        Path path = Disk.folder(folder).toRealPath().resolve(name + ENDING);
        while (true) {
            // Until it is locked, another process may take it for one that was left behind, and delete it.
            Journal journal = open(path, true, StandardOpenOption.CREATE_NEW);
            if (journal != null) {
                return journal;
            }
            if (!Files.isDirectory(folder)) {
                throw new NoSuchFileException(folder.toString());
            }
        }
    }

    /** The journals in a folder whose names start so, oldest first. */
    public static List<Path> list(Path folder, String prefix) throws IOException {
        String[] names = folder.toFile().list();
        List<Path> found = new ArrayList<>();
        for (String name : names == null ? new String[0] : names) {
            if (name.startsWith(prefix) && name.endsWith(ENDING)) {
                found.add(folder.toRealPath().resolve(name));
            }
        }
        Collections.sort(found);
        return found;
    }

    /** Takes over a journal that has no owner; null if it has one, and unless told to wait for that, or is gone. */
    public static @Nullable Journal adopt(Path path, boolean wait) throws IOException {
        return open(path, wait, StandardOpenOption.READ);
    }

    private static @Nullable Journal open(Path path, boolean wait, StandardOpenOption how) throws IOException {
        if (!OPEN.add(path)) {
            return null;
        }
        Journal journal = null;
        boolean adopted = false;
        try {
            journal = new Journal(path, FileChannel.open(path, how, StandardOpenOption.READ, StandardOpenOption.WRITE));
            adopted = (wait ? journal.file.lock() : journal.file.tryLock()) != null && Files.exists(path);
            return adopted ? journal : null;
        } catch (NoSuchFileException finished) {
            return null;
        } finally {
            if (journal == null) {
                OPEN.remove(path);
            } else if (!adopted) {
                journal.close();
            }
        }
    }

    public synchronized void add(List<String> record) throws IOException {
        ByteBuffer buffer = ByteBuffer.wrap(encode(record));
        long end = file.size();
        while (buffer.hasRemaining()) {
            file.write(buffer, end + buffer.position());
        }
    }

    /** A record as it is stored. */
    public static byte[] encode(List<String> record) throws IOException {
        List<byte[]> texts = new ArrayList<>(record.size());
        int length = 8;
        for (String text : record) {
            byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
            texts.add(encoded);
            length += Integer.BYTES + encoded.length;
        }
        ByteBuffer buffer = ByteBuffer.allocate(length).position(8);
        for (byte[] text : texts) {
            buffer.putInt(text.length).put(text);
        }
        return buffer.putInt(0, buffer.limit() - 8)
                .putInt(4, checksum(buffer.array(), 8))
                .array();
    }

    /** Hands over every whole record, and cuts off what follows them. */
    public synchronized void read(Consumer<List<String>> reader) throws IOException {
        file.truncate(decode(Channels.newInputStream(file.position(0)), file.size(), reader));
    }

    /** Hands over the whole records among so many bytes, and returns their length. */
    public static long decode(InputStream stored, long size, Consumer<List<String>> reader) throws IOException {
        DataInputStream data = new DataInputStream(new BufferedInputStream(stored));
        long whole = 0;
        while (size - whole > 8) {
            int length = data.readInt();
            int checksum = data.readInt();
            byte[] bytes = data.readNBytes(Math.max(0, length));
            if (length <= 0 || bytes.length < length || checksum(bytes, 0) != checksum) {
                break;
            }
            whole += 8 + length;
            reader.accept(textsOf(ByteBuffer.wrap(bytes)));
        }
        return whole;
    }

    private static List<String> textsOf(ByteBuffer bytes) {
        List<String> texts = new ArrayList<>();
        while (bytes.hasRemaining()) {
            byte[] text = new byte[bytes.getInt()];
            bytes.get(text);
            texts.add(new String(text, StandardCharsets.UTF_8));
        }
        return texts;
    }

    private static int checksum(byte[] bytes, int from) {
        CRC32 checksum = new CRC32();
        checksum.update(bytes, from, bytes.length - from);
        return (int) checksum.getValue();
    }

    /** What has been added now survives a power cut. */
    public void force() throws IOException {
        file.force(false);
        Disk.forceFolderOf(path);
    }

    /** If {@code forGood}, not even a power cut brings it back. */
    public void delete(boolean forGood) throws IOException {
        Files.deleteIfExists(path);
        if (forGood) {
            Disk.forceFolderOf(path);
        }
        close();
    }

    @Override
    public synchronized void close() throws IOException {
        if (file.isOpen()) {
            try {
                file.close();
            } finally {
                OPEN.remove(path);
            }
        }
    }
}
