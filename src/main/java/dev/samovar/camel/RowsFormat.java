package dev.samovar.camel;

import dev.samovar.data.Schema;
import dev.samovar.engine.Flow;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Source;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Target;
import dev.samovar.format.Endings;
import dev.samovar.format.FileSource;
import dev.samovar.format.FileTarget;
import dev.samovar.format.FileWriting;
import dev.samovar.format.Inputs;
import dev.samovar.format.Output;
import dev.samovar.format.endpoint.FormatOption;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.spec.Node;
import dev.samovar.spec.Yaml;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.camel.Exchange;
import org.apache.camel.WrappedFile;
import org.apache.camel.spi.DataFormat;
import org.apache.camel.support.service.ServiceSupport;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;

/** One of Samovar's formats as a Camel data format, between bytes and {@link MessageRows}. */
final class RowsFormat extends ServiceSupport implements DataFormat {
    private final Runner runner;
    private final String name;
    private final Piece<Source> reader;
    private final Piece<Target> writer;

    RowsFormat(String format, String options, Runner runner) {
        this.runner = runner;
        this.name = "message." + format;
        Place place = new Place("samovar " + format, 0);
        if (!(Yaml.parse(options, place.file()) instanceof Node.Mapping given)) {
            throw new Mistake(place, "the options are not a mapping.", "Write them as in  {header: false}");
        }
        String kind = Objects.requireNonNullElse(Endings.kindOf(name), Endings.unpacked(format));
        List<Node.Entry> entries = new ArrayList<>(given.entries());
        entries.add(0, new Node.Entry(new Node.Scalar(kind, place), new Node.Scalar(name, place)));
        Node yaml = new Node.Mapping(entries, place);
        reader = new Piece<>(format, yaml, Source.class, runner.project());
        writer = new Piece<>(format, yaml, Target.class, runner.project());
    }

    @Override
    public Object unmarshal(Exchange exchange, InputStream stream) {
        return unmarshal(exchange, (Object) stream);
    }

    @Override
    public Object unmarshal(Exchange exchange, @Nullable Object body) {
        FileSource format = FormatOption.require(reader.bind(exchange), FileSource.class);
        Source source = new MessageSource(format, body, exchange, name);
        return ExchangeRun.of(exchange, runner)
                .read(new Flow.From(source, reader.yaml().place()));
    }

    @Override
    public void marshal(Exchange exchange, @Nullable Object body, OutputStream stream) {
        FileTarget format = FormatOption.require(writer.bind(exchange), FileTarget.class);
        MessageRows.of(body, exchange, runner)
                .writeTo(new Flow.To(
                        new MessageTarget(format, stream), writer.yaml().place()));
    }

    @Override
    public String toString() {
        return reader.name();
    }

    /** A local file is read where it is. Other bodies are saved first, since a format may need a second pass. */
    private record MessageSource(
            FileSource format, @Nullable Object body, Exchange exchange, String unnamed) implements Source {
        @Override
        public Rows open(Stage stage) {
            Object content = body instanceof WrappedFile<?> wrapped ? wrapped.getFile() : body;
            String named = Messages.fileName(exchange);
            // A message that Camel has unpacked keeps its file's name, whose ending then misleads.
            String name = named != null
                            && Endings.unpacked(unnamed).equals(unnamed)
                            && (content instanceof File
                                    || Endings.unpacked(named).equals(named))
                    ? named
                    : unnamed;
            return format.open(Inputs.in(fileOf(content, stage), name, format, stage.run()), stage);
        }

        private Path fileOf(@Nullable Object content, Stage stage) {
            if (content instanceof Path path) {
                return path;
            }
            if (content instanceof File file) {
                return file.toPath();
            }
            try {
                Path file = stage.run().scratchFile();
                Messages.save(body, exchange, file);
                return file;
            } catch (IOException e) {
                throw Failure.cannot("keep the message", e);
            }
        }
    }

    /** Writes to Camel's stream, and so has nothing to commit. */
    record MessageTarget(FileTarget format, OutputStream stream) implements Target {
        @Override
        public void check(Schema schema, Stage stage) {
            format.check(schema, stage);
        }

        @Override
        public long write(Rows rows, Stage stage) {
            try (OutputStream bytes = FileWriting.packing(CloseShieldOutputStream.wrap(stream), format.path())) {
                return format.write(rows, new Output(format.path(), bytes, null), stage);
            } catch (IOException e) {
                throw Failure.cannot("write the message", e);
            }
        }

        @Override
        public boolean overwrites() {
            return false;
        }
    }
}
