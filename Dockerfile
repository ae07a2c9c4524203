FROM python:3.11-slim-bookworm

ENV ACCORDION_HOME=/var/lib/accordion \
    PIP_DISABLE_PIP_VERSION_CHECK=1 \
    PIP_NO_CACHE_DIR=1 \
    PIP_ROOT_USER_ACTION=ignore \
    PYTHONUNBUFFERED=1

COPY requirements/base.txt /src/requirements/
RUN pip install --require-hashes -r /src/requirements/base.txt

RUN useradd --create-home --uid 1000 accordion \
    && install -d -o accordion -g accordion /var/lib/accordion

COPY . /src
RUN pip install --no-deps /src

USER accordion
WORKDIR /home/accordion

# Fetch pg_dump and compile the solver now, so that no container has to.
RUN python -c "from accordion_site.stack.binaries import program; program('pg_dump')" \
    && python -c "from game.solver.search import warm; warm()"

EXPOSE 8000
CMD ["accordion", "web", "--host", "0.0.0.0"]
