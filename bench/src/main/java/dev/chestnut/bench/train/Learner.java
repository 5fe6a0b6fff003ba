package dev.chestnut.bench.train;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.util.concurrent.Futures;
import dev.chestnut.core.rank.Forest;
import dev.chestnut.core.rank.Ranker;
import dev.chestnut.core.rank.Signal;
import dev.chestnut.core.rank.Weights;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import ml.dmlc.xgboost4j.java.Booster;
import ml.dmlc.xgboost4j.java.DMatrix;
import ml.dmlc.xgboost4j.java.XGBoost;
import ml.dmlc.xgboost4j.java.XGBoostError;

/** Grows the trees with XGBoost, and puts them in the form that the matcher walks. */
public final class Learner {
    /** @param rate how much of what is left to learn each tree takes */
    private record Plan(int trees, int depth, double rate, double firstLogOdds) {}

    private static final Plan ORDER = new Plan(120, 5, 0.11, 0);
    private static final Plan FIT = new Plan(150, 5, 0.2, -3);

    /** More trees learn the habits of the tasks at hand, and do worse on others. */
    private static final Plan CHANCE = new Plan(250, 4, 0.08, 0);

    private Learner() {}

    public static Weights learn(String model, List<Lesson> lessons) throws IOException {
        try (ExecutorService other = Executors.newSingleThreadExecutor()) {
            Future<Weights.Forests> spellingOnly = other.submit(() -> learn(lessons, lesson -> lesson.spellingOnly));
            return new Weights(
                    model,
                    learn(lessons, lesson -> lesson.withModel),
                    Futures.getChecked(spellingOnly, IOException.class));
        } catch (XGBoostError e) {
            throw new IOException("XGBoost failed: " + e.getMessage(), e);
        }
    }

    private static Weights.Forests learn(List<Lesson> lessons, Function<Lesson, List<Example>> examples)
            throws IOException, XGBoostError {
        // A list without a right answer says nothing about order.
        Function<Lesson, List<Example>> answered = examples.andThen(all ->
                all.stream().filter(example -> !example.right().isEmpty()).toList());
        Forest order = order(TrainingSet.byFamily(lessons, answered));
        Forest fit = chance(
                TrainingSet.byFamily(lessons, examples),
                signal -> !signal.comparesValues() && !signal.isOfTheBest(),
                FIT);
        Weights.Forests first = new Weights.Forests(order, fit, Forest.BARE);
        Function<Lesson, List<Example>> best = examples.andThen(all -> all.stream()
                .filter(example -> example.inexact() && example.size() > 0)
                .map(example -> example.only(rows -> Ranker.first(first, rows)))
                .toList());
        return new Weights.Forests(order, fit, chance(TrainingSet.byQuestion(lessons, best), signal -> true, CHANCE));
    }

    private static Forest order(TrainingSet set) throws IOException, XGBoostError {
        float[] standings = new float[set.rows.size()];
        for (int i = 0; i < standings.length; i++) {
            standings[i] = Ranker.firstStanding(set.rows.get(i));
        }
        List<Signal> signals = Arrays.stream(Signal.values())
                .filter(signal -> !signal.isOfTheBest())
                .toList();
        DMatrix data = matrix(set, signals);
        data.setBaseMargin(standings);
        return forest(
                XGBoost.train(data, settings(signals, ORDER), ORDER.trees(), Map.of(), new ListLoss(set.groups), null),
                data,
                signals,
                ORDER);
    }

    private static Forest chance(TrainingSet set, Predicate<Signal> used, Plan plan) throws IOException, XGBoostError {
        float[] labels = new float[set.rows.size()];
        float[] weights = new float[labels.length];
        for (TrainingSet.Group group : set.groups) {
            Arrays.fill(labels, group.from(), group.wrongFrom(), 1);
            Arrays.fill(weights, group.from(), group.to(), (float) group.weight());
        }
        List<Signal> signals = Arrays.stream(Signal.values()).filter(used).toList();
        DMatrix data = matrix(set, signals);
        data.setLabel(labels);
        data.setWeight(weights);
        Map<String, Object> settings = settings(signals, plan);
        settings.put("objective", "binary:logistic");
        settings.put("base_score", 1 / (1 + StrictMath.exp(-plan.firstLogOdds())));
        return forest(XGBoost.train(data, settings, plan.trees(), Map.of(), null, null), data, signals, plan);
    }

    private static DMatrix matrix(TrainingSet set, List<Signal> signals) throws XGBoostError {
        float[] cells = new float[set.rows.size() * signals.size()];
        int at = 0;
        for (float[] row : set.rows) {
            for (Signal signal : signals) {
                cells[at++] = signal.in(row);
            }
        }
        return new DMatrix(cells, set.rows.size(), signals.size(), Float.NaN);
    }

    private static Map<String, Object> settings(List<Signal> signals, Plan plan) {
        Map<String, Object> settings = new HashMap<>();
        settings.put("max_depth", plan.depth());
        settings.put("eta", plan.rate());
        settings.put("min_child_weight", 5);
        settings.put("lambda", 10);
        settings.put("max_delta_step", 2);
        settings.put("colsample_bytree", 0.4);
        settings.put("max_bin", 64);

        settings.put("seed", 1);
        // With one thread, every run gives the same trees.
        settings.put("nthread", 1);
        // More agreement must never lower a value's figure.
        settings.put(
                "monotone_constraints",
                signals.stream()
                        .map(signal -> Integer.toString(signal.direction()))
                        .collect(Collectors.joining(",", "(", ")")));

        return settings;
    }

    /** Copies the trees out of the learner, with the first log-odds added to the first, and frees its memory. */
    private static Forest forest(Booster booster, DMatrix data, List<Signal> signals, Plan plan)
            throws IOException, XGBoostError {
        String[] trees = booster.getModelDump("", false, "json");
        booster.dispose();
        data.dispose();
        int leaves = trees.length << plan.depth();
        Forest forest = new Forest(
                plan.depth(), new byte[leaves - trees.length], new float[leaves - trees.length], new float[leaves]);
        ObjectMapper json = new ObjectMapper();
        for (int tree = 0; tree < trees.length; tree++) {
            copy(json.readTree(trees[tree]), signals, forest, tree, 0);
        }
        for (int leaf = 0; leaf < 1 << plan.depth(); leaf++) {
            forest.leaves()[leaf] += (float) plan.firstLogOdds();
        }
        return forest;
    }

    /** A leaf above the last level is copied to both sides of a test that doesn't matter. */
    private static void copy(JsonNode node, List<Signal> signals, Forest forest, int tree, int at) {
        int inner = (1 << forest.depth()) - 1;
        if (at >= inner) {
            forest.leaves()[(tree << forest.depth()) + at - inner] =
                    node.get("leaf").floatValue();
            return;
        }
        boolean isLeaf = node.has("leaf");
        if (!isLeaf) {
            int column = Integer.parseInt(node.get("split").asText().substring(1));
            forest.signals()[tree * inner + at] = (byte) signals.get(column).position();
            forest.thresholds()[tree * inner + at] = node.get("split_condition").floatValue();
        }
        copy(isLeaf ? node : node.get("children").get(0), signals, forest, tree, 2 * at + 1);
        copy(isLeaf ? node : node.get("children").get(1), signals, forest, tree, 2 * at + 2);
    }
}
