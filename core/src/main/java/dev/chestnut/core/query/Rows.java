package dev.chestnut.core.query;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Streams;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Row;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows pulled one at a time. Plans are built from these and not from streams, because pulling from a flat-mapped stream
 * buffers the whole of each inner one.
 */
interface Rows extends AutoCloseable {

    /** The next row, or null at the end. */
    @Nullable
    Row next();

    @Override
    default void close() {}

    static Rows of(List<Row> rows) {
        Iterator<Row> iterator = rows.iterator();
        return () -> iterator.hasNext() ? iterator.next() : null;
    }

    /** Takes over a store's stream, and counts what is read from it. */
    static Rows reading(Stream<Row> stream, Trace trace) {
        Iterator<Row> iterator = stream.iterator();
        return new Rows() {
            @Override
            public @Nullable Row next() {
                boolean more = iterator.hasNext();
                trace.read(more ? 1 : 0);
                return more ? iterator.next() : null;
            }

            @Override
            public void close() {
                stream.close();
            }
        };
    }

    default Rows passing(Condition condition) {
        return condition.isFuzzy() ? new ParallelFilter(this, condition::test) : where(condition::test);
    }

    default Rows where(Predicate<Row> passes) {
        Rows all = this;
        return new Rows() {
            @Override
            public @Nullable Row next() {
                Row row = all.next();
                while (row != null && !passes.test(row)) {
                    row = all.next();
                }
                return row;
            }

            @Override
            public void close() {
                all.close();
            }
        };
    }

    /** One part after another. Each is opened when it is reached, and closed when it ends. */
    static Rows concat(List<Supplier<Rows>> parts) {
        Iterator<Supplier<Rows>> remaining = parts.iterator();
        return new Rows() {
            private Rows current = of(List.of());

            @Override
            public @Nullable Row next() {
                Row row = current.next();
                while (row == null && remaining.hasNext()) {
                    close();
                    current = remaining.next().get();
                    row = current.next();
                }
                return row;
            }

            @Override
            public void close() {
                current.close();
                current = of(List.of());
            }
        };
    }

    /** Merges parts that are each in id order. A row that several of them hold comes once. */
    static Rows merge(List<Supplier<Rows>> parts) {
        record Head(Row row, Rows rest) {}
        return new Rows() {
            private final List<Rows> open = new ArrayList<>();
            private final PriorityQueue<Head> heads = new PriorityQueue<>((left, right) ->
                    Values.compareText(left.row().id(), right.row().id()));
            private @Nullable Head last;

            @Override
            public @Nullable Row next() {
                while (open.size() < parts.size()) {
                    open.add(parts.get(open.size()).get());
                    advance(open.getLast());
                }
                Head previous = last;
                do {
                    if (last != null) {
                        advance(last.rest());
                    }
                    last = heads.poll();
                } while (last != null
                        && previous != null
                        && last.row().id().equals(previous.row().id()));
                return last == null ? null : last.row();
            }

            private void advance(Rows part) {
                Row row = part.next();
                if (row != null) {
                    heads.add(new Head(row, part));
                }
            }

            @Override
            public void close() {
                open.forEach(Rows::close);
            }
        };
    }

    default Stream<Row> stream() {
        Rows rows = this;
        Iterator<Row> iterator = new AbstractIterator<>() {
            @Override
            protected @Nullable Row computeNext() {
                Row row = rows.next();
                return row == null ? endOfData() : row;
            }
        };
        return Streams.stream(iterator).onClose(this::close);
    }
}
