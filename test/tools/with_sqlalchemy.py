"""Prints what SQLAlchemy and pandas get from the server that libpq's variables name."""
import pandas
import sqlalchemy as sa
from sqlalchemy import orm
from sqlalchemy.dialects import postgresql

engine = sa.create_engine("postgresql+psycopg2://", future=True)
Base = orm.declarative_base()


class Author(Base):
    __tablename__ = "authors"
    __table_args__ = {"comment": "Who writes"}
    id = sa.Column(sa.Integer, primary_key=True)
    name = sa.Column(sa.String(40), nullable=False, unique=True, comment="In full")
    books = orm.relationship("Book", order_by="Book.id")


# PostgreSQL shows the casts that an expression implies, and we do not. These imply none.
class Book(Base):
    __tablename__ = "books"
    __table_args__ = (sa.CheckConstraint("price >= 0.5", name="priced"),)
    id = sa.Column(sa.BigInteger, sa.Identity(start=10), primary_key=True)
    author = sa.Column(sa.ForeignKey("authors.id", ondelete="CASCADE"), index=True)
    price = sa.Column(sa.Numeric(6, 2), server_default=sa.text("0"))
    cover = sa.Column(sa.Enum("hard", "soft", name="cover"))
    tags = sa.Column(postgresql.ARRAY(sa.Text))
    facts = sa.Column(postgresql.JSONB)
    added = sa.Column(sa.DateTime(timezone=True), server_default=sa.func.now())


def inspect():
    inspector = sa.inspect(engine)
    print(sorted(inspector.get_schema_names()), inspector.get_view_names(), sorted(inspector.get_sequence_names()))
    print(inspector.get_enums(), [inspector.get_view_definition(name).split() for name in inspector.get_view_names()])
    for table in sorted(inspector.get_table_names()):
        for column in inspector.get_columns(table):
            print(table, column)
        for part in ("pk_constraint", "foreign_keys", "indexes", "unique_constraints", "check_constraints", "table_comment"):
            print(table, getattr(inspector, f"get_{part}")(table))


Base.metadata.create_all(engine)
with orm.Session(engine) as session, session.begin():
    session.add(Author(name="Ada", books=[Book(price=1, cover="hard", tags=["a"], facts={"pages": 9}), Book(price=2.5)]))
    upsert = postgresql.insert(Author).values(name="Ada")
    session.flush()
    session.execute(upsert.on_conflict_do_update(index_elements=["name"], set_={"name": "Ada L"}))
with orm.Session(engine) as session:
    for author in session.query(Author).options(orm.joinedload(Author.books)).limit(5):
        print(author.name, [(book.id, book.price, book.cover, book.tags, book.facts) for book in author.books])
    print(session.query(Book).filter(Book.facts["pages"].as_integer() > 1, Book.tags.contains(["a"])).count())
with engine.begin() as db:
    db.execute(sa.text("ALTER TABLE books ADD twice numeric(8,2) GENERATED ALWAYS AS (price * 2.0) STORED"))
    db.execute(sa.text("ALTER TABLE authors ALTER name TYPE text"))
inspect()

frames = sa.create_engine("postgresql+psycopg2://")
rain = pandas.DataFrame({"city": ["Bergen", None], "mm": [21.5, None], "day": pandas.to_datetime(["2025-03-01"] * 2)})
for mode in ("fail", "replace", "append"):
    rain.to_sql("rain", frames, if_exists=mode)
print(pandas.read_sql_table("rain", frames).sort_values("index").to_csv(index=False))
print(pandas.read_sql("SELECT city, sum(mm) FROM rain GROUP BY 1 ORDER BY 1", frames).to_csv())

reflected = sa.MetaData()
reflected.reflect(engine)
reflected.drop_all(engine)
inspect()
