package dev.chestnut.bench.questions;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** Generates two years of flights among real airport codes. A few come from a code that no airport has. */
final class Flights {
    private static final int COUNT = 20_000;
    private static final List<String> AIRPORTS = List.of(
            "ATL ORD DFW LAX DEN JFK SFO SEA LAS MCO BOS MIA PHX IAH MSP DTW PHL LGA SLC SAN AUS PDX MDW HOU OAK SAV ANC HNL QQQ"
                    .split(" "));
    private static final List<String> CARRIERS = List.of(
            "Alder Air", "BLUE HERON AIRWAYS", "Cobalt Express", "Dunlin Airlines", "Evergreen Jet", "Fairwind");

    private Flights() {}

    static Path write(Path file) throws IOException {
        Random random = new Random(1);
        List<String> lines = new ArrayList<>(List.of("id,day,carrier,origin,destination,delay,passengers"));
        for (int id = 1; id <= COUNT; id++) {
            int origin = random.ints(2, 0, AIRPORTS.size()).min().orElseThrow();
            int destination = (origin + random.nextInt(1, AIRPORTS.size())) % AIRPORTS.size();
            int carrier = random.nextInt(CARRIERS.size());
            long delay = Math.round(random.nextExponential() * (10 + 2 * carrier + origin % 7)) - 8;
            boolean cancelled = random.nextInt(50) == 0;
            lines.add(String.format(
                    Locale.ROOT,
                    "%d,%s,%s,%s,%s,%s,%d",
                    id,
                    LocalDate.of(2030, 1, 1).plusDays(random.nextInt(730)),
                    CARRIERS.get(carrier),
                    AIRPORTS.get(origin),
                    AIRPORTS.get(destination),
                    cancelled ? "" : delay,
                    random.nextInt(40, 220)));
        }
        return Files.write(file, lines);
    }
}
