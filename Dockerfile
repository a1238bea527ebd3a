FROM python:3.11-slim
COPY . /src
RUN pip install --no-cache-dir /src && rm -r /src && useradd --create-home workedml
USER workedml
WORKDIR /home/workedml
EXPOSE 8501
# Every interface of the container. Who can reach it is set by `docker run -p`.
ENTRYPOINT ["workedml", "--server.address=0.0.0.0", "--server.headless=true", "--browser.serverAddress=localhost"]
