package dev.jarferry.http.pages;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.jarferry.http.Gate;
import dev.jarferry.jobs.Job;
import dev.jarferry.model.Notice;
import java.util.List;
import java.util.Optional;

/** What was typed for each recent job, so that a sync that fails can give the form back. */
final class Drafts {
  private static final int MAX_CHARACTERS = 8 << 20;
  private static final int OVERHEAD = 1000;

  private final Cache<String, Draft> byJob =
      Caffeine.newBuilder()
          .maximumWeight(MAX_CHARACTERS)
          .weigher(
              (String job, Draft draft) ->
                  OVERHEAD + draft.form().packages().length() + draft.form().excludes().length())
          .expireAfterWrite(Gate.SESSION_LIFE)
          .build();

  /** {@code warnings} are those of reading the pasted text. */
  record Draft(SetForm form, List<Notice> warnings) {}

  void keep(Job job, Draft draft) {
    byJob.put(job.id(), draft);
  }

  /** Only for whoever typed it. */
  Optional<Draft> find(Job job, Page page) {
    return Optional.ofNullable(byJob.getIfPresent(job.id()))
        .filter(draft -> page.canWrite() && page.call().who().equals(job.requestedBy()));
  }
}
