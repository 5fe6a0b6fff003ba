/** TLS for the connections to a cluster's servers. */
package dev.chestnut.cluster.tls;
