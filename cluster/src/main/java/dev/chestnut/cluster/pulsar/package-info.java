/** The pipeline over Pulsar: the specification's topics and messages, and the workers that consume them. */
package dev.chestnut.cluster.pulsar;
