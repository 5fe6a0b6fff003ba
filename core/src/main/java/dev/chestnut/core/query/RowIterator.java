package dev.chestnut.core.query;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Streams;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Row;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows pulled one at a time. Plans are built from these and not from streams, because pulling from a flat-mapped stream
 * buffers the whole of each inner one.
 */
interface RowIterator extends AutoCloseable {

    /** The next row, or null at the end. */
    @Nullable
    Row next();

    @Override
    default void close() {}

    static RowIterator of(List<Row> rows) {
        Iterator<Row> iterator = rows.iterator();
        return () -> iterator.hasNext() ? iterator.next() : null;
    }

    /** Takes over a store's stream, and counts what is read from it. */
    static RowIterator reading(Stream<Row> stream, LongConsumer read) {
        Iterator<Row> iterator = stream.iterator();
        return new RowIterator() {
            @Override
            public @Nullable Row next() {
                boolean more = iterator.hasNext();
                read.accept(more ? 1 : 0);
                return more ? iterator.next() : null;
            }

            @Override
            public void close() {
                stream.close();
            }
        };
    }

    default RowIterator passing(Condition condition) {
        return condition.isFuzzy() ? new ParallelFilter(this, condition::test) : where(condition::test);
    }

    default RowIterator where(Predicate<Row> passes) {
        RowIterator all = this;
        return new RowIterator() {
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
    static RowIterator concat(List<Supplier<RowIterator>> parts) {
        Iterator<Supplier<RowIterator>> remaining = parts.iterator();
        return new RowIterator() {
            private RowIterator current = of(List.of());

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
    static RowIterator merge(List<Supplier<RowIterator>> parts) {
        record Head(Row row, RowIterator rest) {}
        return new RowIterator() {
            private final List<RowIterator> open = new ArrayList<>();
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

            private void advance(RowIterator part) {
                Row row = part.next();
                if (row != null) {
                    heads.add(new Head(row, part));
                }
            }

            @Override
            public void close() {
                open.forEach(RowIterator::close);
            }
        };
    }

    default Stream<Row> stream() {
        RowIterator rows = this;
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
