CREATE TABLE marks (class int, points int, pupil text)
----
done CREATE

INSERT INTO marks VALUES (1, 10, 'a'), (1, 10, 'b'), (1, 20, 'c'), (1, NULL, 'd'), (1, NULL, NULL), (2, 15, 'e'), (2, 30, 'f'), (3, NULL, 'g')
----
done INSERT 8

SELECT class, rank(15) WITHIN GROUP (ORDER BY points), dense_rank(15) WITHIN GROUP (ORDER BY points), percent_rank(15) WITHIN GROUP (ORDER BY points), cume_dist(15) WITHIN GROUP (ORDER BY points) FROM marks GROUP BY class ORDER BY 1
----
class:integer | rank:bigint | dense_rank:bigint | percent_rank:double | cume_dist:double
1 | 3 | 2 | 0.4 | 0.5
2 | 1 | 1 | 0 | 0.6666666666666666
3 | 1 | 1 | 0 | 0.5

SELECT rank(14.5) WITHIN GROUP (ORDER BY points DESC), dense_rank(14.5) WITHIN GROUP (ORDER BY points DESC), percent_rank(14.5) WITHIN GROUP (ORDER BY points DESC), cume_dist(14.5) WITHIN GROUP (ORDER BY points DESC) FROM marks
----
rank:bigint | dense_rank:bigint | percent_rank:double | cume_dist:double
7 | 5 | 0.75 | 0.7777777777777778

SELECT rank(NULL, 'e') WITHIN GROUP (ORDER BY points, pupil DESC NULLS LAST), dense_rank(NULL, 'e') WITHIN GROUP (ORDER BY points, pupil DESC NULLS LAST), percent_rank(NULL, 'e') WITHIN GROUP (ORDER BY points, pupil DESC NULLS LAST), cume_dist(NULL, 'e') WITHIN GROUP (ORDER BY points, pupil DESC NULLS LAST) FROM marks
----
rank:bigint | dense_rank:bigint | percent_rank:double | cume_dist:double
7 | 7 | 0.75 | 0.7777777777777778

SELECT rank('20') WITHIN GROUP (ORDER BY points NULLS FIRST) FILTER (WHERE class = 1), dense_rank('20') WITHIN GROUP (ORDER BY points NULLS FIRST) FILTER (WHERE class = 1), percent_rank('20') WITHIN GROUP (ORDER BY points NULLS FIRST) FILTER (WHERE class = 1), cume_dist('20') WITHIN GROUP (ORDER BY points NULLS FIRST) FILTER (WHERE class = 1) FROM marks
----
rank:bigint | dense_rank:bigint | percent_rank:double | cume_dist:double
5 | 3 | 0.8 | 1

SELECT rank(1) WITHIN GROUP (ORDER BY points), dense_rank(1) WITHIN GROUP (ORDER BY points), percent_rank(1) WITHIN GROUP (ORDER BY points), cume_dist(1) WITHIN GROUP (ORDER BY points) FROM marks WHERE class > 9
----
rank:bigint | dense_rank:bigint | percent_rank:double | cume_dist:double
1 | 1 | 0 | 1

SELECT rank(1, 2) WITHIN GROUP (ORDER BY points) FROM marks
----
error 42883

DROP TABLE marks
----
done DROP
