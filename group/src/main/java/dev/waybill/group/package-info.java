/** Queue sharing groups: structures replicated by Apache Ratis, and the routing of verbs to their leaders. */
@NullMarked
package dev.waybill.group;

import org.jspecify.annotations.NullMarked;
